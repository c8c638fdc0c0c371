#pragma once

#include <string>
#include <vector>

#include "sim/world/helm.h"

namespace arcsim::check {

// A user's installation of ARC, with whatever else it needs to run.
struct Setup {
  // The image's tag at a version: the built-in charts drop a suffix, and --charts keeps it.
  std::string ImageTagOf(const std::string& version) const;

  std::string release;
  // Charts to install, the controller's first.
  std::vector<sim::HelmRelease> charts;
  // The file that gave each of them its values, by release name.
  StringMap sources;
  // Objects to apply, the user's own and stand-ins. Those that need one have a namespace.
  std::vector<SharedJson> manifests;
  sim::WorldOptions world;
  // What was assumed, replaced or left out.
  Strings notes;
};

// Reads values files and manifests, or folders of them, and adds the controller or the scale set if
// only the other is there. `release` may be empty, for the manifests' own or else the default.
// `charts` is the folder of --charts, if any. Throws InputError.
Setup ReadSetup(const Strings& paths, const std::string& release, const std::string& ns,
                const std::string& charts);

// All the objects that the setup will make. Throws InputError if a chart refuses its values.
std::vector<kube::Object> ObjectsOf(const Setup& setup);

// A note for each values key that this release's charts never read.
Strings IgnoredValueNotes(const Setup& setup, const std::string& release);

// A chart writes its version into images and labels, and nothing else in manifests can be upgraded.
Json AtRelease(Json value, const std::string& from, const std::string& to);

bool IsScaleSet(const kube::Object& object);

}  // namespace arcsim::check
