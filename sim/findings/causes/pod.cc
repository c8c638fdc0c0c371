// Why a pod does not run, or has ended.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

bool IsRunnerPod(const kube::Object& pod) {
  return Text(pod.controller(), "kind").ends_with("Runner");
}

std::optional<Explanation> WhyNodeIsSilent(const Inquiry& inquiry, const kube::Object& pod) {
  const kube::Object* node = inquiry.state().Find("Node", {"", Text(pod.spec(), "nodeName")});
  if (node == nullptr) return std::nullopt;
  const Json& ready = FindItem(At(node->status(), "conditions"), "type", "Ready");
  if (Text(ready, "status") != "Unknown") return std::nullopt;
  return Explanation{
      {fmt::format("{} only seems to be {}", Mention(pod),
                   pod.IsBeingDeleted() ? "Terminating" : Text(pod.status(), "phase")),
       Mention(*node) + " has stopped reporting, and cannot confirm its end"},
      "bring the node back, or delete the Node so that its pods are removed"};
}

// The status of the first container that is neither running nor an init container that is done.
const Json* FirstStopped(const kube::Object& pod) {
  for (const Json& init : Items(pod.status(), "initContainerStatuses")) {
    if (Has(init, "state", "waiting") || Int(init, "state", "terminated", "exitCode") != 0)
      return &init;
  }
  for (const Json& container : Items(pod.status(), "containerStatuses")) {
    if (!Has(container, "state", "running")) return &container;
  }
  return nullptr;
}

Explanation WhyStopped(const Inquiry& inquiry, const kube::Object& pod, const Json& container) {
  const Json& waiting = At(container, "state", "waiting");
  const std::string& reason = Text(waiting, "reason");
  const bool has_run = Has(container, "state", "terminated") || reason == "CrashLoopBackOff";
  if (const Ending* ending = inquiry.lives().LastEnding(pod.key()); ending != nullptr && has_run) {
    Explanation why = WhyEnded(inquiry, pod.key(), *ending);
    why.tentative = ending->exit_code == 0 && !ending->error;
    return why;
  }
  // The kubelet's later Events say only that it is backing off; the status still says from what.
  if (Has(waiting, "message")) {
    return FromReport(fmt::format("its container {} waits with {}: {}", Text(container, "name"),
                                  reason, Text(waiting, "message")));
  }
  // A pod that has its node is past whatever kept it from being scheduled.
  const Trouble* warning = inquiry.evidence().LastWarning(pod);
  if (warning != nullptr &&
      !(Has(pod.spec(), "nodeName") && warning->message.starts_with("FailedScheduling"))) {
    return FromReport("Kubernetes reports " + warning->message);
  }
  if (const Json& gates = At(pod.spec(), "schedulingGates"); !gates.empty()) {
    return {{"its scheduling gate " + Text(gates.front(), "name") + " has not been lifted"},
            "run whatever lifts that gate, or remove it from the template"};
  }
  if (const std::string& scheduler = Text(pod.spec(), "schedulerName");
      !Has(pod.spec(), "nodeName") && scheduler != "default-scheduler") {
    return {{"its scheduler, " + scheduler + ", has not placed it"},
            "run that scheduler, or remove schedulerName"};
  }
  return {.causes = {"it is still starting"},
          .remedy = IsRunnerPod(pod) ? "wait, or keep runners ready with minRunners"
                                     : "wait, or have its image on the node beforehand",
          .tentative = true};
}

}  // namespace

std::optional<Explanation> WhyNotRunning(const Inquiry& inquiry, const kube::Object& pod) {
  if (auto why = WhyNodeIsSilent(inquiry, pod)) return why;
  const std::string& phase = Text(pod.status(), "phase");
  const Json* stopped = FirstStopped(pod);
  if (phase == "Running" && stopped == nullptr) return std::nullopt;
  if (Has(pod.status(), "reason")) {
    return Explanation{{fmt::format("{} is {} ({}), and ARC has not replaced it", Mention(pod),
                                    phase, Text(pod.status(), "reason"))},
                       IsRunnerPod(pod) ? "delete the pod, or use a release that replaces such pods"
                                        : "delete the pod"};
  }
  const Json no_status;
  return WhyStopped(inquiry, pod, stopped != nullptr ? *stopped : no_status)
      .Behind(fmt::format("{} is {}", Mention(pod), phase == "Running" ? "not ready" : phase));
}

Explanation WhyEnded(const Inquiry& inquiry, const kube::Key& pod, const Ending& ending) {
  if (ending.deleted) {
    return {{ending.how},
            "stop whatever keeps deleting it; if that is a GitOps tool, list its tracking label in "
            "the controller's flags.excludeLabelPropagationPrefixes"};
  }
  if (!ending.exit_code) return FromReport(ending.how);
  if (!ending.error) {
    constexpr int kKilledExit = 137;
    return {{ending.how + ", and logged no error"},
            ending.exit_code == kKilledExit ? "find what kills it, such as its memory limit"
                                            : "check that container's image and command"};
  }
  const kube::Object* listener = inquiry.state().Find("AutoscalingListener", pod);
  if (listener != nullptr && Contains(ending.error->message, "active session")) {
    return WhoHoldsSession(inquiry, *listener)
        .Behind("it fails with: " + ending.error->message)
        .Behind(ending.how);
  }
  return FromError("it", *ending.error).Behind(ending.how);
}

}  // namespace arcsim::sim
