#include "sim/scenario/file_cache.h"

namespace arcsim::sim {

std::vector<SharedJson> ReadManifest(const Node& node) {
  if (!node.json().is_object()) node.FailAsNot("a Kubernetes object");
  std::vector<SharedJson> objects;
  if (node.Require("kind").ToText().ends_with("List") && node.Find("items")) {
    if (!Has(node.json(), "items")) return objects;
    for (const Node& item : node.Require("items").Items()) {
      std::ranges::move(ReadManifest(item), std::back_inserter(objects));
    }
    return objects;
  }
  node.Require("apiVersion").ToText();
  const Node metadata = node.Require("metadata");
  if (!metadata.Find("generateName") && !metadata.Require("name").json().is_string()) {
    metadata.Require("name").FailAsNot("text");
  }
  Json object = node.json();
  for (const char* server_set :
       {"uid", "resourceVersion", "creationTimestamp", "generation", "managedFields", "selfLink"}) {
    object["metadata"].erase(server_set);
  }
  return {Share(std::move(object))};
}

bool IsManifestFile(const std::filesystem::path& path) {
  return path.extension() == ".yaml" || path.extension() == ".yml" || path.extension() == ".json";
}

std::vector<std::filesystem::path> ListFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> entries;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error))
    entries.push_back(entry);
  if (error) throw InputError({folder.string()}, "cannot be read: " + error.message());
  std::ranges::sort(entries);
  return entries;
}

Strings PathsBelow(const std::filesystem::path& path) {
  Strings paths = {path};
  std::error_code unknown;
  std::filesystem::recursive_directory_iterator entry(
      path, std::filesystem::directory_options::skip_permission_denied, unknown);
  for (; entry != end(entry); entry.increment(unknown)) paths.push_back(entry->path());
  return paths;
}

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
