#include "sim/findings/running_release.h"

#include <algorithm>

#include "sim/findings/controller_pods.h"

namespace arcsim::sim {

std::optional<releases::Release> ControllerReleaseFor(const Snapshot& snapshot,
                                                      const kube::Object& object) {
  std::optional<releases::Release> found;
  for (const scaleset::Pod& pod : snapshot.ControllersFor(object)) {
    if (!WatchesNamespace(pod, object.ns()) || pod.IsBeingDeleted()) continue;
    const std::optional<releases::Release> release = ReleaseOf(pod);
    // In the middle of a rollout there are two, and either may be the one at work.
    if (!release || (found && found->version != release->version)) return std::nullopt;
    found = release;
  }
  return found;
}

std::optional<Json> FixingRelease(const std::optional<releases::Release>& running, HasBug has_bug) {
  if (!running || !has_bug(*running)) return std::nullopt;
  const Strings& versions = releases::Versions();
  const auto fixed = std::find_if(std::ranges::find(versions, running->version), versions.end(),
                                  [&](const std::string& later) { return !has_bug({later}); });
  if (fixed == versions.end()) return std::nullopt;
  return Json{{"running", running->version}, {"release", *fixed}};
}

}  // namespace arcsim::sim
