// Why a pod is not running, or has ended.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/releases/reconciler_traits.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/rbac.h"
#include "sim/findings/running_release.h"

namespace arcsim::sim {
namespace {

bool IsRunnerPod(const kube::Object& pod) {
  return names::IsRunnerKind(Text(pod.controller(), "kind"));
}

std::optional<Explanation> ExplainNodeUnreachable(const Snapshot& snapshot,
                                                  const scaleset::Pod& pod) {
  const kube::Object* node =
      snapshot.state().Find(kube::kNodes.kind, {"", Text(pod.spec(), "nodeName")});
  if (node == nullptr) return std::nullopt;
  const Json& ready = FindItem(At(node->status(), "conditions"), "type", "Ready");
  if (Text(ready, "status") != "Unknown") return std::nullopt;
  const Explanation unreachable({"node-unreachable", KindAndName(*node)}, {"restore-node"});
  const std::string phase = pod.IsBeingDeleted() ? "Terminating" : pod.phase();
  return unreachable.LeadingTo({"pod-status-stale", KindAndName(pod), {{"phase", phase}}});
}

// The status of the first container that is neither running nor an init container that is done.
const Json* FirstStoppedContainer(const kube::Object& pod) {
  for (const Json& init : Items(pod.status(), "initContainerStatuses")) {
    if (Has(init, "state", "waiting") || Int(init, "state", "terminated", "exitCode") != 0)
      return &init;
  }
  for (const Json& container : Items(pod.status(), "containerStatuses")) {
    if (!Has(container, "state", "running")) return &container;
  }
  return nullptr;
}

// `container` is a container's status, or null if the pod has none yet.
Explanation ExplainContainerNotRunning(const Snapshot& snapshot, const scaleset::Pod& pod,
                                       const Json& container) {
  const std::string object = KindAndName(pod);
  const Json& waiting = At(container, "state", "waiting");
  const std::string& reason = Text(waiting, "reason");
  const bool has_run = Has(container, "state", "terminated") || reason == "CrashLoopBackOff";
  if (const Termination* last = snapshot.lifecycles().LastTermination(pod.key());
      last != nullptr && has_run) {
    Explanation why = ExplainTermination(snapshot, *last);
    why.inconclusive = last->exit_code == 0 && !last->error && !last->lacks_command;
    return why;
  }
  // The kubelet's later Events say only that it is backing off, while the status keeps the error.
  if (Has(waiting, "message")) {
    const std::string& name = Text(container, "name");
    const std::string& error = Text(waiting, "message");
    return {
        {"container-waiting", object, {{"container", name}, {"reason", reason}, {"error", error}}},
        RemedyFor(Join({name, reason, error}, ": "))};
  }
  if (auto why = ExplainClaimsNotUsable(snapshot, pod)) return *why;
  // FailedScheduling no longer applies once the pod has a node.
  const bool scheduled = Has(pod.spec(), "nodeName");
  const RepeatedError* warning = snapshot.errors().LastWarning(pod);
  if (warning != nullptr && !(scheduled && warning->message.starts_with("FailedScheduling"))) {
    Explanation why = ExplainError({"warning-event", object}, *warning);
    // The scheduler says this of every pod with an ephemeral volume, until its claim is made.
    why.inconclusive = Contains(warning->message, "waiting for ephemeral volume controller") &&
                       snapshot.IsRecent(kMaxNormalDelay, pod.created());
    return why;
  }
  if (const Json& gates = At(pod.spec(), "schedulingGates"); !gates.empty()) {
    return {{"scheduling-gated", object, {{"gate", Text(gates.front(), "name")}}},
            {"lift-scheduling-gate"}};
  }
  if (const std::string& scheduler = Text(pod.spec(), "schedulerName");
      !scheduled && scheduler != "default-scheduler") {
    return {{"scheduler-absent", object, {{"scheduler", scheduler}}}, {"run-scheduler"}};
  }
  if (!snapshot.coverage().Lists(kube::kEvents, pod.ns()) &&
      !snapshot.IsRecent(kMaxNormalDelay, pod.created())) {
    return NotInDump(pod, kube::kEvents);
  }
  return Inconclusive({"pod-starting", object}, IsRunnerPod(pod)
                                                    ? Remedy{"wait-or-set-min-runners"}
                                                    : Remedy{"wait-or-pre-pull-image"});
}

// Why a container exited, going by the last error that its program logged.
Explanation ExplainProgramError(const Snapshot& snapshot, const kube::Key& pod,
                                const RepeatedError& logged) {
  const std::string& error = logged.message;
  const Cause cause{"program-error", KindAndName(kube::kPods.kind, pod), {{"error", error}}};
  if (error.starts_with("panic")) return {cause, RemedyForPanic(snapshot, pod, error)};
  if (auto remedy = RemedyForDeletedRegistration(snapshot, pod, error))
    return {cause, *std::move(remedy)};

  const auto listener = snapshot.FindListener(pod);
  if (!listener) return ExplainError(cause, logged);
  std::optional<Explanation> why = ExplainListenerAbandoned(snapshot, *listener, error);
  if (!why && Contains(error, "active session")) why = ExplainSessionConflict(snapshot, *listener);
  return BlameRelease(snapshot, *listener,
                      why ? why->LeadingTo(cause) : ExplainError(cause, logged));
}

Explanation ExplainExit(const Snapshot& snapshot, const Termination& termination) {
  Cause exited = TerminationCause(termination);
  if (termination.reason == "OOMKilled") {
    return Explanation({"pod-out-of-memory", exited.object}, {"raise-memory-limit"})
        .LeadingTo(exited);
  }
  if (termination.error)
    return ExplainProgramError(snapshot, termination.pod, *termination.error).LeadingTo(exited);
  if (termination.lacks_command && termination.exit_code == 0) {
    return Explanation({"runner-has-no-command", exited.object}, {"add-runner-command"})
        .LeadingTo(exited);
  }
  constexpr int kKilledExitCode = 137;
  const bool killed = termination.exit_code == kKilledExitCode;
  const Coverage& coverage = snapshot.coverage();
  if (coverage.is_dump() && !killed && !coverage.complete_logs.contains(termination.pod)) {
    return Explanation({"pod-log-not-in-dump", exited.object}, {"add-pod-log"}).LeadingTo(exited);
  }
  exited.code = termination.kind == Termination::Kind::kInitContainerExited
                    ? CauseCode("init-container-exited-silently")
                    : CauseCode("container-exited-silently");
  return {std::move(exited),
          killed ? Remedy{"find-what-kills-container"} : Remedy{"check-image-and-command"}};
}

Explanation ExplainNotReplaced(const Snapshot& snapshot, const scaleset::Pod& pod) {
  const Cause cause{
      "pod-not-replaced", KindAndName(pod), {{"phase", pod.phase()}, {"podReason", pod.reason()}}};
  const kube::Object* owner = snapshot.state().Find(Text(pod.controller(), "kind"), pod.key());
  const auto release = owner != nullptr ? ControllerReleaseFor(snapshot, *owner) : std::nullopt;
  std::optional<Json> fix;
  if (IsRunnerPod(pod)) {
    fix = FixingRelease(release, [](const releases::Release& r) {
      return !releases::ReconcilerTraitsOf(r).handles_every_failed_pod;
    });
  } else if (pod.reason() == "Evicted") {
    fix = FixingRelease(release, [](const releases::Release& r) {
      return !releases::ReconcilerTraitsOf(r).replaces_evicted_listener;
    });
  }
  return {cause, fix ? Remedy{"delete-pod-or-upgrade", *fix} : Remedy{"delete-pod"}};
}

}  // namespace

std::optional<Explanation> ExplainPodNotRunning(const Snapshot& snapshot,
                                                const scaleset::Pod& pod) {
  if (auto why = ExplainNodeUnreachable(snapshot, pod)) return why;
  const bool running = pod.phase() == names::kRunning;
  const Json* stopped = FirstStoppedContainer(pod);
  if (running && stopped == nullptr) return std::nullopt;
  const std::string object = KindAndName(pod);
  if (Has(pod.status(), "reason")) return ExplainNotReplaced(snapshot, pod);
  const Json no_status;
  return ExplainContainerNotRunning(snapshot, pod, stopped != nullptr ? *stopped : no_status)
      .LeadingTo(running ? Cause{"pod-not-ready", object}
                         : Cause{"pod-not-running", object, {{"phase", pod.phase()}}});
}

Time RunningSince(const kube::Object& pod) {
  Time since = pod.created();
  for (const Json& container : Items(pod.status(), "containerStatuses"))
    since = std::max(since,
                     ParseTime(Text(container, "state", "running", "startedAt")).value_or(since));
  return since;
}

Cause TerminationCause(const Termination& termination) {
  const std::string pod = KindAndName(kube::kPods.kind, termination.pod);
  if (termination.kind == Termination::Kind::kPodFailed) {
    return {"pod-failed", pod, {{"reason", termination.reason}, {"error", termination.message}}};
  }
  if (termination.kind == Termination::Kind::kDeleted) {
    if (termination.owner_kind.empty()) return {"pod-deleted", pod, {{"user", termination.user}}};
    return {"pod-owner-deleted",
            pod,
            {{"user", termination.user}, {"ownerKind", termination.owner_kind}}};
  }
  if (termination.exit_code == kUnknownExitCode) return {"pod-ended", pod};
  return {termination.kind == Termination::Kind::kInitContainerExited
              ? CauseCode("init-container-exited")
              : CauseCode("container-exited"),
          pod,
          {{"container", termination.container}, {"exitCode", *termination.exit_code}}};
}

Explanation ExplainTermination(const Snapshot& snapshot, const Termination& termination) {
  if (termination.exit_code) return ExplainExit(snapshot, termination);
  if (termination.kind == Termination::Kind::kPodFailed)
    return {TerminationCause(termination),
            RemedyFor(termination.reason + ": " + termination.message)};
  // A GitOps tool prunes the AutoscalingListener, which has its labels, and never the pod. A dump
  // does not show who deleted which.
  const bool may_be_pruned =
      termination.user == kUnknownUser
          ? names::IsListenerPodName(termination.pod.name)
          : !termination.owner_kind.empty() && ServiceAccountOf(termination.user);
  return {TerminationCause(termination),
          may_be_pruned ? Remedy{"stop-pruning"} : Remedy{"stop-deleting-pod"}};
}

Explanation WithInterruption(const Snapshot& snapshot, const kube::Key& pod, Time since,
                             Explanation why) {
  const Termination* end = snapshot.lifecycles().LastInterruption(pod);
  if (end == nullptr || end->time < since || end->exit_code == kUnknownExitCode) return why;
  const std::string object = KindAndName(kube::kPods.kind, pod);
  if (end->kind == Termination::Kind::kDeleted) {
    why.origin.push_back({"earlier-pod-deleted", object, {{"user", end->user}}});
  } else if (end->kind == Termination::Kind::kPodFailed) {
    why.origin.push_back({"earlier-pod-failed", object, {{"reason", end->reason}}});
  } else if (end->reason == "OOMKilled") {
    why.origin.push_back({"pod-out-of-memory", object});
  } else {
    why.origin.push_back({"earlier-container-exited",
                          object,
                          {{"container", end->container}, {"exitCode", *end->exit_code}}});
  }
  return why;
}

}  // namespace arcsim::sim
