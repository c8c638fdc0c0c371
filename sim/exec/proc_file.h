#pragma once

#include <string>
#include <string_view>

#include <sys/types.h>

#include "sim/exec/descriptor.h"

namespace arcsim::exec {

// A file below /proc/PID, kept open so that reading it again is cheap.
class ProcFile {
 public:
  ProcFile(pid_t process, std::string_view name);

  // Its present content, which is empty once the process has ended.
  std::string Read() const;
  // For a folder: how many folders it holds.
  std::size_t CountFolders() const;

 private:
  Descriptor file_;
};

}  // namespace arcsim::exec
