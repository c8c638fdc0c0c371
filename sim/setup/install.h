#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/input/node.h"
#include "sim/world/helm.h"

namespace arcsim::setup {

// How the files lead to an install or an object. A repository may describe several clusters, and
// this is all that there is to tell them apart by.
struct Origin {
  // More is closer.
  std::tuple<bool, std::size_t, std::size_t> ClosenessTo(const Origin& other) const;

  // What is deployed as a whole, such as a top kustomization. Things with the same root are in the
  // same cluster.
  std::filesystem::path root;
  std::filesystem::path file;
  // Whether a kustomization leaves the root out, so that it is not deployed.
  bool is_switched_off = false;
};

// One kustomization, as a step that changes what a chart has rendered.
struct PostRenderer {
  sim::Node kustomization;
  // Its paths are relative to this.
  std::filesystem::path folder;
};

// One Helm release of one of ARC's two charts, and where the user's files declare it.
struct Install : sim::HelmRelease {
  static Install DeclaredBy(const sim::Node& declaration, std::string form, charts::Chart chart,
                            Origin origin);

  // Lays a map of values over those that it has, as one more -f does.
  void AddValues(const sim::Node& layer);
  void AddFile(const std::string& file);

  // Where the value at a path such as "template.spec.containers[0].image" was written. If no file
  // has it, this is the place of its nearest parent, or else `location`.
  Location LocationOf(std::string_view path) const;
  // "namespace/name".
  std::string Title() const { return ns + "/" + name; }
  bool is_controller() const { return chart == charts::Chart::kController; }

  // What declares it, such as "Flux HelmRelease". It is empty for one that arcsim supplies.
  std::string form;
  Location location;
  Strings files;
  Origin origin;
  // Whether the files leave the release's name to whoever runs Helm.
  bool name_assumed = false;
  // Whether the files need not be complete, since a person or a script adds --set flags.
  bool is_installed_by_hand = false;
  // Whether Flux adds the chart's digest to its version.
  bool has_digest_suffix = false;
  // If the files have it as rendered manifests, this is its AutoscalingRunnerSet or Deployment.
  SharedJson object;
  // The innermost comes first.
  std::vector<PostRenderer> post_renderers;
  // Why `version` is an assumption. It is empty if the files or a flag name the version.
  std::string version_assumed;
  // Whether the chart's `lookup` sees the cluster. It does not where a tool runs `helm template`.
  bool looks_up = true;
  // The maps that `values` was made of. A later one wins.
  std::vector<sim::Node> layers;
};

}  // namespace arcsim::setup
