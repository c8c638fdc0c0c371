#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "core/base/json.h"
#include "sim/input/node.h"

namespace arcsim::sim {

// Parses each manifest file once, however many scenarios apply it. Not for several threads.
class FileCache {
 public:
  // The objects of a file, or of the YAML and JSON files in a folder. Throws InputError.
  std::vector<SharedJson> Manifests(const std::filesystem::path& path);

 private:
  std::map<std::filesystem::path, std::vector<SharedJson>> manifests_;
};

// The object, or the items of a `kind: List`, without server-set metadata such as `uid`.
// Throws InputError.
std::vector<SharedJson> ReadManifest(const Node& node);

// Whether its name ends as those of YAML and JSON files do.
bool IsManifestFile(const std::filesystem::path& path);

// The entries of a folder, sorted by name. Throws InputError.
std::vector<std::filesystem::path> ListFolder(const std::filesystem::path& folder);

}  // namespace arcsim::sim
