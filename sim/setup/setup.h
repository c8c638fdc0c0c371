#pragma once

#include <string>
#include <vector>

#include "reports/results.h"
#include "sim/setup/install.h"

namespace arcsim::setup {

// A user's installation of ARC in one cluster, with whatever else it needs to run.
struct Setup {
  // The image's tag at a version: the built-in charts drop a suffix, and --charts keeps it.
  std::string ImageTagOf(const std::string& version) const;

  // The controller's version. A scale set may have another.
  std::string release;
  // Charts to install, the controllers' first.
  std::vector<Install> charts;
  // Objects to apply, the user's own and stand-ins. Those that need one have a namespace.
  std::vector<SharedJson> manifests;
  sim::WorldOptions world;
  // What was assumed, replaced or left out.
  Strings notes;
  // Likely mistakes in the files.
  std::vector<reports::Warning> warnings;
};

// What one chart renders in a cluster that has these objects.
Result<charts::Manifests> RenderInstall(const Install& install, const Setup& setup,
                                        const std::vector<kube::Object>& objects);
// A chart's refusal, at the line of the value that it names.
InputError ChartError(const Install& install, const Status& refusal);

// All the objects that the setup will make. Throws InputError if a chart refuses its values.
std::vector<kube::Object> ObjectsOf(const Setup& setup);

// A chart writes its version into images and labels, and nothing else in manifests can be upgraded.
Json AtRelease(Json value, const std::string& from, const std::string& to);

bool IsScaleSet(const kube::Object& object);

Json NamespaceManifest(const std::string& name);

}  // namespace arcsim::setup
