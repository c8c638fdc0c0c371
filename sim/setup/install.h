#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/input/node.h"
#include "sim/world/helm.h"

namespace arcsim::setup {

// One Helm release of one of ARC's two charts, and where the user's files declare it.
struct Install : sim::HelmRelease {
  // Lays a map of values over those that it has, as one more -f does.
  void AddValues(const sim::Node& layer);
  void AddFile(const std::string& file);

  // Where the value at a path such as "template.spec.containers[0].image" was written. If no file
  // has it, this is the place of its nearest parent, or else `location`.
  Location LocationOf(std::string_view path) const;
  // "namespace/name".
  std::string Title() const { return ns + "/" + name; }

  // What declares it, such as "Flux HelmRelease". It is empty for one that arcsim supplies.
  std::string form;
  Location location;
  Strings files;
  // Why `version` is an assumption. It is empty if the files or a flag name the version.
  std::string version_assumed;
  // Whether the chart's `lookup` sees the cluster. It does not where a tool runs `helm template`.
  bool looks_up = true;
  // The maps that `values` was made of. A later one wins.
  std::vector<sim::Node> layers;
};

}  // namespace arcsim::setup
