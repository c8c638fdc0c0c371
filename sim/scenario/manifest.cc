#include "sim/scenario/manifest.h"

namespace arcsim::sim {

void EraseServerSetMetadata(Json& object) {
  for (const char* server_set :
       {"uid", "resourceVersion", "creationTimestamp", "generation", "managedFields", "selfLink"}) {
    object["metadata"].erase(server_set);
  }
}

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
  EraseServerSetMetadata(object);
  return {Share(std::move(object))};
}

bool IsManifestFile(const std::filesystem::path& path) {
  return path.extension() == ".yaml" || path.extension() == ".yml" || path.extension() == ".json";
}

}  // namespace arcsim::sim
