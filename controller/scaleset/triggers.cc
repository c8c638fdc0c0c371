#include "controller/scaleset/triggers.h"

#include <algorithm>

#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {
namespace {

using kube::Object;

bool AnyDiffers(const Json& before, const Json& after,
                std::initializer_list<std::string_view> fields) {
  return std::ranges::any_of(
      fields, [&](std::string_view field) { return At(before, field) != At(after, field); });
}

bool MetadataChanged(const Object& before, const Object& after) {
  return AnyDiffers(before.metadata(), after.metadata(),
                    {"generation", "deletionTimestamp", "finalizers", "labels", "annotations",
                     "ownerReferences"});
}

// Whether the metadata, the spec or one of these fields of the status has changed.
bool Changed(const Object& before, const Object& after,
             std::initializer_list<std::string_view> status_fields) {
  return MetadataChanged(before, after) || before.spec() != after.spec() ||
         AnyDiffers(before.status(), after.status(), status_fields);
}

bool RunnerPodChanged(const Object& before, const Object& after) {
  return AnyDiffers(before.metadata(), after.metadata(), {"uid", "deletionTimestamp"}) ||
         AnyDiffers(before.status(), after.status(),
                    {"phase", "reason", "message", "containerStatuses", "initContainerStatuses"}) ||
         Pod(before).ready() != Pod(after).ready();
}

}  // namespace

Triggers Triggers::Of(const Settings& settings) {
  if (!settings.traits.filters_triggers) return {};
  Triggers triggers{.listener_by_account = MetadataChanged, .runner_by_pod = RunnerPodChanged};
  triggers.scale_set_by_runner_set = [](const Object& before, const Object& after) {
    return Changed(before, after, {"phase", "appliedActionableRevision"});
  };
  triggers.listener_by_pod = [](const Object& before, const Object& after) {
    return Changed(before, after, {"phase", "reason", "message", "containerStatuses"});
  };
  triggers.runner_set_by_runner = [](const Object& before, const Object& after) {
    return Changed(before, after, {"phase", "runnerId", "jobId"});
  };
  // The reconciler's own status patches do not wake it. Only the listener writes the job id.
  triggers.runner_by_itself = [](const Object& before, const Object& after) {
    return Changed(before, after, {"jobId"});
  };
  return triggers;
}

}  // namespace arcsim::scaleset
