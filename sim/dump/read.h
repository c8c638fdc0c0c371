#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/dump/cluster_dump.h"

namespace arcsim::dump {

struct InputFile {
  std::string name;
  std::string bytes;
  // If not, its first lines tell whether it is.
  bool is_log = false;
};

// Reads the output of `kubectl get` and of `kubectl logs`. Throws InputError if a file is neither,
// or if they hold nothing of ARC. `command` is the one of arcsim's that the error names.
ClusterDump ReadDump(std::vector<InputFile> files, std::string_view command = "diagnose");

}  // namespace arcsim::dump
