#pragma once

#include <optional>

#include "controller/releases/release.h"
#include "sim/findings/snapshot.h"

// A remedy may name a release only through these, which look at the one that is running.
namespace arcsim::sim {

// Whether a release has one of ARC's bugs.
using HasBug = bool (*)(const releases::Release& release);

// The release of the controller that reconciles the object. Nothing if that is not known.
std::optional<releases::Release> ControllerReleaseFor(const Snapshot& snapshot,
                                                      const kube::Object& object);

// A remedy's evidence: `running`, and the first later `release` without the bug. Nothing unless
// the running release is known to have the bug, and a later one does not.
std::optional<Json> FixingRelease(const std::optional<releases::Release>& running, HasBug has_bug);

}  // namespace arcsim::sim
