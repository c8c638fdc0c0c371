#include "sim/exec/proc_file.h"

#include <array>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

namespace arcsim::exec {

ProcFile::ProcFile(pid_t process, std::string_view name)
    : file_(open(fmt::format("/proc/{}/{}", process, name).c_str(), O_RDONLY | O_CLOEXEC)) {}

std::string ProcFile::Read() const {
  std::string content;
  std::array<char, 4096> part{};
  while (true) {
    const ssize_t size = pread(file_.get(), part.data(), part.size(), std::ssize(content));
    if (size <= 0) return content;
    content.append(part.data(), size);
  }
}

// A folder has two links of its own, and one from each folder in it.
std::size_t ProcFile::CountFolders() const {
  struct stat facts{};
  return fstat(file_.get(), &facts) == 0 && facts.st_nlink > 2 ? facts.st_nlink - 2 : 0;
}

}  // namespace arcsim::exec
