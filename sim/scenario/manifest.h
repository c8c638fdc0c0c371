#pragma once

#include <filesystem>
#include <vector>

#include "core/base/json.h"
#include "sim/input/node.h"

namespace arcsim::sim {

// Removes what the API server adds to the metadata of an object that it stores, such as `uid`.
void EraseServerSetMetadata(Json& object);

// The object, or the items of a `kind: List`, without server-set metadata such as `uid`.
// Throws InputError.
std::vector<SharedJson> ReadManifest(const Node& node);

// Whether its name ends as those of YAML and JSON files do.
bool IsManifestFile(const std::filesystem::path& path);

}  // namespace arcsim::sim
