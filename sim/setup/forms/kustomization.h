#pragma once

#include <optional>
#include <vector>

#include "sim/setup/reading.h"

namespace arcsim::setup {

// A kustomization with all that it lists, before any of its changes are made.
struct Kustomization {
  Node settings;
  // Its paths are relative to this.
  Path folder;
  // Those of its resource files, and the ConfigMaps and Secrets that it generates.
  std::vector<Manifest> manifests;
  // Generated objects that change one of a base.
  std::vector<Manifest> overrides;
  std::vector<Kustomization> bases;
  std::vector<Kustomization> components;
  // Whether it lists something that is not read, such as a remote base, so that one of its patches
  // may find no target.
  bool is_incomplete = false;
  // The resources and components that are remote, or missing.
  std::vector<Node> absent;
};

// Whether the file has one of the names that kustomize looks for.
bool IsKustomizationName(const Path& file);
// The folder's kustomization file, if it has one.
std::optional<Path> KustomizationFileIn(const Path& folder);

// The files, and folders of other kustomizations, that a kustomization's settings name, as written.
Strings PathsNamedBy(const Json& settings);

// Reads a kustomization and everything below it, and adds ARC's `helmCharts` to the installs.
// `outer` are the kustomizations above it, innermost first. Throws InputError.
Kustomization LoadKustomization(Reading& reading, const Node& settings, const Path& folder,
                                const Origin& origin, std::vector<PostRenderer> outer = {});

// Its objects with their namespaces set, and none of its other changes made.
std::vector<Manifest> ListedManifests(const Kustomization& kustomization);

// The first of its own settings, or its components', that only kustomize can apply and that may
// change one of these objects. With `skips_flux_defaults`, a patch of Flux Kustomizations that sets
// no values does not count; many repositories give them all the same variables in that way.
std::optional<Node> FirstChangeTo(const Kustomization& kustomization,
                                  const std::vector<Manifest>& manifests,
                                  bool skips_flux_defaults = false);

}  // namespace arcsim::setup
