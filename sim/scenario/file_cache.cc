#include "sim/scenario/file_cache.h"

#include "core/base/files.h"
#include "sim/scenario/manifest.h"

namespace arcsim::sim {

void FileCache::NoteInput(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!inputs_.insert(path).second || !std::filesystem::exists(path / "Chart.yaml", unknown))
    return;
  std::ranges::move(PathsBelow(path), std::inserter(inputs_, inputs_.end()));
}

std::vector<SharedJson> FileCache::Manifests(const std::filesystem::path& path) {
  NoteInput(path);
  std::error_code unknown;
  const std::filesystem::path key = std::filesystem::weakly_canonical(path, unknown);
  if (const auto known = manifests_.find(key); known != manifests_.end()) return known->second;

  std::vector<SharedJson> objects;
  if (std::filesystem::is_directory(path, unknown)) {
    for (const std::filesystem::path& file : ListFolder(path)) {
      if (IsManifestFile(file)) std::ranges::move(Manifests(file), std::back_inserter(objects));
    }
  } else {
    for (YamlDocument& document : ReadYamlFile(path)) {
      const Node node(std::move(document), path.string());
      std::ranges::move(ReadManifest(node), std::back_inserter(objects));
    }
  }
  return manifests_[key] = std::move(objects);
}

}  // namespace arcsim::sim
