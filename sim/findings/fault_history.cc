#include "sim/findings/fault_history.h"

#include <array>

#include "controller/names/kinds.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/error_history.h"
#include "sim/findings/explanation.h"

namespace arcsim::sim {
namespace {

struct PodFaultEffect {
  std::string_view fault;
  CauseCode cause;
};

constexpr auto kPodFaultEffects = std::to_array<PodFaultEffect>({
    {"crash", "container-exited-silently"},
    {"crash", "init-container-exited-silently"},
    {"crash", "earlier-container-exited"},
    {"outOfMemory", "pod-out-of-memory"},
    {"evict", "pod-failed"},
    {"evict", "pod-not-replaced"},
    {"evict", "workflow-pod-failed"},
    {"evict", "earlier-pod-failed"},
    {"reject", "pod-failed"},
    {"reject", "pod-not-replaced"},
    {"reject", "workflow-pod-failed"},
    {"reject", "earlier-pod-failed"},
    {"vanish", "container-exited-silently"},
    {"vanish", "earlier-container-exited"},
    {"vanish", "pod-deleted"},
    {"vanish", "earlier-pod-deleted"},
    {"hang", "runner-hung"},
    {"hang", "runner-hung-in-job"},
    {"hang", "runner-did-not-exit"},
    {"hang", "offline-runner-still-busy"},
    {"hang", "containers-not-stopped"},
    {"hang", "listener-stopped-polling"},
    {"loseNode", "node-unreachable"},
    {"loseNode", "offline-runner-still-busy"},
    {"reclaim", "node-reclaimed"},
});

// A fault that strikes no object of the cluster is matched by the remedy's code.
struct ServerFaultEffect {
  std::string_view fault;
  RemedyCode remedy;
};

constexpr auto kServerFaultEffects = std::to_array<ServerFaultEffect>({
    {"forget: scaleSets", "reinstall-lost-scale-set"},
    {"forget: scaleSets", "register-lost-scale-set"},
    {"revokeToken", "replace-credentials"},
    {"assignedJobsSkew", "work-around-statistics"},
    {"loseReply", "restore-connection"},
    {"calls: hang", "check-route-to-github"},
    {"requests: hang", "speed-up-api-server"},
});

// The name under which a controller's pod is kept, since its hang shows on ARC's other objects.
constexpr std::string_view kAnyController = "the controller";

// The pod, its node, and the runner of the same name.
Strings ObjectsBlamedFor(const kube::Key& key, const kube::Object* pod) {
  Strings objects = {KindAndName(kube::kPods.kind, key), KindAndName(names::kRunners.kind, key),
                     KindAndName(names::kLegacyRunners.kind, key)};
  if (pod == nullptr) return objects;
  objects.push_back(KindAndName(kube::kNodes.kind, {"", Text(pod->spec(), "nodeName")}));
  if (ReleaseOf(*pod) && Text(pod->controller(), "kind") == kube::kReplicaSets.kind)
    objects.emplace_back(kAnyController);
  return objects;
}

}  // namespace

void FaultHistory::Observe(const event::Any& happened, const State& state) {
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened);
      change != nullptr && !strikes_.empty() && change->after == nullptr &&
      change->resource == kube::kPods.plural) {
    // A hang ends with its pod, and the next pod may have the same name.
    const std::string pod = KindAndName(Latest(*change));
    std::erase_if(strikes_, [&](const auto& strike) {
      return strike.first.first == "hang" && strike.second.object == pod;
    });
  }
  const auto* milestone = std::get_if<event::Milestone>(&happened);
  if (milestone == nullptr || milestone->fault_kind.empty()) return;
  const Json evidence = {{"fault", milestone->fault}};
  if (milestone->pod.empty()) {
    strikes_.insert_or_assign(
        {milestone->fault_kind, ""},
        Cause{"fault-struck", milestone->kind == "strike" ? "a request" : "GitHub", evidence});
    return;
  }
  const kube::Key key{milestone->ns, milestone->pod};
  for (const std::string& object : ObjectsBlamedFor(key, state.Find(kube::kPods.kind, key))) {
    strikes_.insert_or_assign({milestone->fault_kind, object},
                              Cause{"fault-struck", KindAndName(kube::kPods.kind, key), evidence});
  }
}

void FaultHistory::AddFaultToOrigin(reports::Finding& finding) const {
  if (strikes_.empty()) return;
  const Cause earliest = finding.origin.empty() ? finding.causes.back() : finding.origin.back();
  const Cause* fault = nullptr;
  const auto consider = [&](std::string_view kind, std::string_view object) {
    if (fault == nullptr) fault = FindIn(strikes_, {std::string(kind), std::string(object)});
  };
  for (const PodFaultEffect& effect : kPodFaultEffects) {
    if (effect.cause == earliest.code) consider(effect.fault, earliest.object);
  }
  for (const ServerFaultEffect& effect : kServerFaultEffects) {
    if (effect.remedy == finding.remedy.front().code) consider(effect.fault, "");
  }
  if (earliest.code == CauseCode("controller-idle")) consider("hang", kAnyController);
  if (earliest.code == CauseCode("registration-dropped")) consider("forget: runners", "");
  if (fault != nullptr) finding.origin.push_back(*fault);
}

}  // namespace arcsim::sim
