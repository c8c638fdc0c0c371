#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/pod/containers.h"
#include "fakes/schema/pod/defaults.h"
#include "fakes/schema/pod/spec.h"
#include "fakes/schema/pod/update.h"
#include "fakes/schema/pod/warnings.h"

namespace arcsim::schema {
namespace {

void CheckTokensHaveAnAccount(Field spec) {
  if (!spec["serviceAccountName"].empty()) return;
  for (const Field volume : spec["volumes"].items()) {
    for (const Field source : volume["projected"]["sources"].items()) {
      source["serviceAccountToken"].ForbidIfPresent(
          "must not be specified when serviceAccountName is not set");
    }
  }
}

void CheckPod(Field pod, const Json& old) {
  const Field spec = pod["spec"];
  CheckPodAnnotations(pod["metadata"]["annotations"], spec);
  if (!old.is_null() && spec.json() == At(old, "spec")) return;
  CheckPodSpec(spec, Text(pod.json(), "metadata", "name"));
  CheckTokensHaveAnAccount(spec);
  for (const Field container : AllContainers(spec)) CheckImageIsTrimmed(container);
  if (!old.is_null()) return;
  spec["ephemeralContainers"].ForbidIfPresent("cannot be set on create");
  if (spec["schedulingGates"].present()) {
    spec["nodeName"].ForbidIfPresent("cannot be set until all schedulingGates have been cleared");
  }
}

void WarnOfNewPod(Field pod, const Json& old) {
  if (!old.is_null()) return;
  WarnOfHostname(pod, "the Pod's hostname");
  WarnOfPod(pod);
}

}  // namespace

std::vector<KindRules> PodKinds() {
  return {{.kind = "Pod",
           .metadata = {.create_check_repeats = 1},
           .defaults = DefaultPod,
           .prepare = PreparePod,
           .check = CheckPod,
           .check_change = CheckPodChange,
           .check_status = CheckPodStatus,
           .warn = WarnOfNewPod},
          {.kind = "PodTemplate",
           .defaults = DefaultPodTemplate,
           .prepare = [](Json& holder,
                         const Json&) { DropDisabledPodFields(Find(holder, "template", "spec")); },
           .check = [](Field holder, const Json&) { CheckPodTemplate(holder["template"]); },
           .warn = [](Field holder, const Json&) { WarnOfPod(holder["template"]); }}};
}

}  // namespace arcsim::schema
