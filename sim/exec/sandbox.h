#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "core/net/real/io_clock.h"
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
  StringMap read_only_mounts;
  // Whether it runs under a SyscallTrap.
  bool trap_waits = false;
};

// The bwrap on PATH. Throws InputError.
std::filesystem::path FindBubblewrap();

// The folders of this process's shared libraries that a sandbox lacks, such as conda-forge's.
std::set<std::string> PrivateLibraryFolders();

// One process under bubblewrap, as PID 1 of namespaces of its own. Its network has only a loopback.
// It and all that it started are killed when this is destroyed, or when the thread that made this
// ends, however that ends.
class Sandbox {
 public:
  Sandbox(net::IoClock& clock, const std::filesystem::path& bubblewrap, const SandboxSpec& spec);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // With `trap_waits`: the trap's descriptor. The sandbox cannot start unless its calls are
  // answered.
  Descriptor TakeTrap() { return std::move(trap_); }

  // Waits until the sandbox is ready. A failure has bubblewrap's error message.
  Task<Result<NetworkNamespace>> Prepare();
  // After Prepare: lets the program start.
  void Start();
  // After Prepare.
  void Signal(int signal) const;
  pid_t program() const { return program_; }

  // The next line of standard output or error, or nothing once both are closed.
  Task<std::optional<std::string>> ReadLine();
  // The exit code, or 128 and the fatal signal.
  Task<int> Wait();

 private:
  net::IoClock& clock_;
  Descriptor gate_;
  Descriptor output_;
  std::string unread_;
  pid_t bubblewrap_ = 0;
  Descriptor bubblewrap_handle_;
  pid_t program_ = 0;
  Descriptor program_handle_;
  Descriptor trap_;
};

}  // namespace arcsim::exec
