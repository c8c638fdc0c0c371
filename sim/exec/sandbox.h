#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/net/real/real_clock.h"
#include "sim/exec/network_namespace.h"

namespace arcsim::exec {

// All that a sandboxed process has, beside the machine's programs and libraries.
struct SandboxSpec {
  std::string hostname;
  Strings argv;
  StringMap env;
  // Contents, by absolute path.
  StringMap files;
  // The paths of files on the machine, by their paths inside. They are read-only.
  StringMap borrowed;
};

// The bwrap on PATH. Throws InputError.
std::filesystem::path FindBubblewrap();

// One process under bubblewrap, as PID 1 of namespaces of its own. Its network has only a loopback.
// It and all that it started are killed when this is destroyed, or when the thread that made this
// ends, however that ends.
class Sandbox {
 public:
  Sandbox(net::RealClock& clock, const std::filesystem::path& bubblewrap, const SandboxSpec& spec);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // Waits until the sandbox stands. A failure has bubblewrap's complaint.
  Task<Result<NetworkNamespace>> Prepare();
  // After Prepare: lets the program start.
  void Start();
  // After Prepare.
  void Signal(int signal) const;

  // The next line of standard output or error, or nothing once both are closed.
  Task<std::optional<std::string>> ReadLine();
  // The exit code, or 128 and the fatal signal.
  Task<int> Wait();

 private:
  net::RealClock& clock_;
  Descriptor gate_;
  Descriptor output_;
  std::string unread_;
  pid_t bubblewrap_ = 0;
  Descriptor bubblewrap_handle_;
  Descriptor program_handle_;
};

}  // namespace arcsim::exec
