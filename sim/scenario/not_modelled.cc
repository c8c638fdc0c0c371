#include "sim/scenario/not_modelled.h"

#include <algorithm>
#include <array>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "core/types/type.h"
#include "fakes/cluster/kubelet/scripts.h"
#include "fakes/github/runner.h"
#include "sim/world/known_images.h"

namespace arcsim::sim {
namespace {

template <bool (*kTest)(const Json& container)>
bool InAnyContainer(const kube::Object& pod) {
  return std::ranges::any_of(Items(pod.spec(), "containers"), kTest) ||
         std::ranges::any_of(Items(pod.spec(), "initContainers"), kTest);
}

bool HasKeyAnywhere(const Json& value, std::string_view key) {
  if (!value.is_object() && !value.is_array()) return false;
  return Has(value, key) || std::any_of(value.begin(), value.end(), [&](const Json& part) {
           return HasKeyAnywhere(part, key);
         });
}

// The probes that ARC's charts write ask only whether the program is up, and that is modelled.
bool HasOwnProbe(const Json& container) {
  return std::ranges::any_of(
      std::array{"startupProbe", "readinessProbe", "livenessProbe"}, [&](const char* kind) {
        const Json& probe = At(container, kind);
        if (probe.is_null()) return false;
        const bool of_docker = IsDockerInDockerImage(Text(container, "image")) &&
                               ToStrings(At(probe, "exec", "command")) == Strings{"docker", "info"};
        const bool of_controller =
            IsOneOf(Text(probe, "httpGet", "path"), {"/healthz", "/readyz"}) &&
            Text(container, "name") == "manager";
        return !of_docker && !of_controller;
      });
}

bool HasHookThatIsNotRun(const Json& container) {
  return Has(container, "lifecycle", "postStart") ||
         (Has(container, "lifecycle", "preStop") && !cluster::PreStopSleep(container));
}

bool HasHostPort(const Json& container) {
  return std::ranges::any_of(Items(container, "ports"),
                             [](const Json& port) { return Int(port, "hostPort") != 0; });
}

bool MayHaveHookThatPins(const Json& container) {
  return Text(FindItem(At(container, "env"), "name", github::kUseSchedulerVariable), "value") ==
             "true" &&
         !github::RunnerVersionOf(Text(container, "image"));
}

bool HasPreferredPlacement(const kube::Object& pod) {
  return HasKeyAnywhere(At(pod.spec(), "affinity"),
                        "preferredDuringSchedulingIgnoredDuringExecution") ||
         Has(FindItem(At(pod.spec(), "topologySpreadConstraints"), "whenUnsatisfiable",
                      "ScheduleAnyway"));
}

bool IsCustomResourceWithNoController(const kube::Object& object) {
  const std::string group = Split(object.api_version(), '/').front();
  return !names::IsArcApi(group) &&
         !IsOneOf(group, {"secrets-store.csi.x-k8s.io", "operators.coreos.com"}) &&
         types::FindKind(object.api_version(), object.kind()) == nullptr;
}

bool HasMatchConditions(const kube::Object& configuration) {
  return HasKeyAnywhere(At(configuration.json(), "webhooks"), "matchConditions");
}

constexpr auto kNotModelled = std::to_array<NotModelled>({
    {"NetworkPolicy", nullptr, "network policies are not enforced"},
    {"DaemonSet", nullptr, "a DaemonSet gets no pods, so it takes no room on nodes"},
    {"StatefulSet", nullptr, "a StatefulSet gets no pods"},
    {"Job", nullptr, "a Job gets no pods, and never completes"},
    {"CronJob", nullptr, "a CronJob starts no Jobs"},
    {"ReplicationController", nullptr, "a ReplicationController gets no pods"},
    {"HorizontalPodAutoscaler", nullptr, "a HorizontalPodAutoscaler scales nothing"},
    {"", IsCustomResourceWithNoController, "no controller acts on this custom resource"},
    {"CustomResourceDefinition",
     [](const kube::Object& crd) { return HasKeyAnywhere(crd.spec(), "x-kubernetes-validations"); },
     "CEL rules are not checked"},
    {"CustomResourceDefinition",
     [](const kube::Object& crd) {
       return Text(crd.spec(), "conversion", "strategy") == "Webhook";
     },
     "conversion webhooks are not called"},
    {"MutatingWebhookConfiguration", HasMatchConditions,
     "a mutating webhook's matchConditions count as true"},
    {"ValidatingWebhookConfiguration", HasMatchConditions,
     "a validating webhook's matchConditions count as true"},
    {"Pod", InAnyContainer<HasOwnProbe>, "probes are not run, and always pass"},
    {"Pod", InAnyContainer<HasHookThatIsNotRun>,
     "lifecycle hooks are not run, but for a preStop that only sleeps"},
    {"Pod", InAnyContainer<HasHostPort>, "host ports do not keep pods apart"},
    {"Pod", HasPreferredPlacement,
     "preferred affinity and ScheduleAnyway do not sway the scheduler"},
    {"Pod", [](const kube::Object& pod) { return Has(pod.spec(), "resourceClaims"); },
     "resource claims are not allocated, and count as met"},
    {"Pod", InAnyContainer<MayHaveHookThatPins>,
     "the image's tag is no version, so its hook is taken to let a workflow pod go to any node; "
     "GitHub's images from 2.324.0 to at least 2.336.0 still keep it on the runner's"},
    {"PersistentVolumeClaim",
     [](const kube::Object& claim) { return Has(claim.spec(), "dataSource"); },
     "a claim's data source is not looked up"},
});

}  // namespace

std::span<const NotModelled> NotModelledTable() { return kNotModelled; }

}  // namespace arcsim::sim
