// A controller deletes a scale set of another version within moments, so a dump seldom has it. What
// is left is the rest of its release, and a line in the controller's log.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/releases/reconciler_traits.h"
#include "controller/scaleset/api/version.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/replay/replay.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/snapshot.h"

namespace arcsim::dump {
namespace {

bool RefusesVersion(const kube::Object& controller, const std::string& version) {
  // What a build with any other tag, such as a branch's name, accepts is unknown.
  if (scaleset::MinorVersionOf(VersionOf(controller)).empty()) return false;
  const auto release = sim::ReleaseOf(controller);
  if (release && !releases::ReconcilerTraitsOf(*release).allows_patch_skew)
    return version != release->version;
  return !scaleset::SameMinorVersion(version, VersionOf(controller));
}

void ReplayDeletion(Replay& replay, const kube::Key& key, const std::string& version,
                    const kube::Object& controller) {
  const Json labels = Json::object({{names::kVersionLabel, version}});
  const SharedJson scale_set = Placeholder(names::kScaleSets, key, {{"labels", labels}});
  replay.Change(replay.taken, nullptr, scale_set);
  replay.Change(replay.taken, scale_set, nullptr, sim::UserOf(controller));
}

}  // namespace

std::optional<kube::Object> ControllerRefusing(const ClusterDump& dump,
                                               const kube::Object& object) {
  for (const kube::Object& pod : ControllersOf(dump, kube::kPods)) {
    const std::string watched = sim::FlagOf(pod, "watch-single-namespace");
    if ((watched.empty() || watched == object.ns()) &&
        Text(pod.status(), "phase") == names::kRunning &&
        RefusesVersion(pod, object.label(names::kVersionLabel))) {
      return pod;
    }
  }
  return std::nullopt;
}

void ReplayRefusedScaleSets(Replay& replay) {
  const ClusterDump& dump = replay.dump;
  for (const kube::Object& binding : BindingsWithoutScaleSet(dump)) {
    if (const auto controller = ControllerRefusing(dump, binding)) {
      ReplayDeletion(replay, scaleset::ScaleSetKeyOf(binding), binding.label(names::kVersionLabel),
                     *controller);
    }
  }
  for (const auto& [pod, log] : dump.logs) {
    const kube::Object* controller = dump.Find(kube::kPods, pod);
    for (const PodLog::Line& line : log.version_mismatches) {
      const Json& named = At(line.fields, "autoscalingrunnerset");
      const kube::Key key{Text(named, "namespace"), Text(named, "name")};
      if (controller == nullptr || key.name.empty() ||
          dump.Find(names::kScaleSets, key) != nullptr ||
          replay.taken - line.time.value_or(replay.taken) > sim::kMaxRetryInterval)
        continue;
      ReplayDeletion(replay, key, Text(line.fields, "autoscalingRunnerSetVersion"), *controller);
    }
  }
}

}  // namespace arcsim::dump
