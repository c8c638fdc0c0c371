#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "core/base/json.h"

namespace arcsim::sim {

// Parses each manifest file once, however many scenarios apply it. Not for several threads.
class FileCache {
 public:
  // The objects of a file, or of the YAML and JSON files in a folder. Throws InputError.
  std::vector<SharedJson> Manifests(const std::filesystem::path& path);

  // The files that scenarios have named so far. A chart's folder stands for all that is in it.
  void NoteInput(const std::filesystem::path& path);
  Strings inputs() const { return {inputs_.begin(), inputs_.end()}; }

 private:
  std::set<std::string> inputs_;
  std::map<std::filesystem::path, std::vector<SharedJson>> manifests_;
};

}  // namespace arcsim::sim
