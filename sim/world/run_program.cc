#include "sim/world/run_program.h"

#include <array>
#include <system_error>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// A file with no name. Unlike a pipe it never fills, so a child can be left to finish.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create("arcsim", MFD_CLOEXEC)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "memfd_create");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

 private:
  int descriptor_;
};

}  // namespace

Result<std::string> RunProgram(Strings command, const std::string& input) {
  const std::array<MemoryFile, 3> streams;
  WriteFile(streams[STDIN_FILENO].path(), input);
  posix_spawn_file_actions_t redirections;
  posix_spawn_file_actions_init(&redirections);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&redirections, streams.at(stream).descriptor(), stream);
  }
  std::vector<char*> argv;
  for (std::string& argument : command) argv.push_back(argument.data());
  argv.push_back(nullptr);

  pid_t child = 0;
  const int error =
      posix_spawnp(&child, argv.front(), &redirections, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&redirections);
  if (error != 0) return Status(0, std::string(kCannotRun), std::generic_category().message(error));
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno == EINTR) continue;
    return Status::Error("its exit status was lost: " + std::generic_category().message(errno));
  }
  if (status == 0) return ReadFile(streams[STDOUT_FILENO].path());
  return Status::Error(std::string(Trim(ReadFile(streams[STDERR_FILENO].path()))));
}

}  // namespace arcsim::sim
