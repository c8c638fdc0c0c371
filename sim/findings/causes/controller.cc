// Why the controller has not reconciled an object, or has deleted it.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/needed_permissions.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

Explanation ExplainNoControllerPod(const Snapshot& snapshot, const kube::Object& object) {
  const Cause absent{"no-controller", KindAndName(object)};
  // A Deployment repeats its ReplicaSet's failure, for a dump that has only the Deployment.
  for (const kube::Resource* kind : {&kube::kReplicaSets, &kube::kDeployments}) {
    for (const auto& [key, set] : snapshot.state().objects(kind->kind)) {
      const RepeatedError* warning = snapshot.errors().LastWarning(set);
      if (snapshot.IsCurrent(warning) &&
          RunsControllerFor(At(set.spec(), "template", "spec"), object)) {
        return ExplainError({"replica-set-error", KindAndName(set)}, *warning).LeadingTo(absent);
      }
    }
  }
  return {absent, {"start-controller"}};
}

// Whether the controller's pod would be shown, if it had one.
bool WouldShowControllerPod(const Snapshot& snapshot, const kube::Object& object) {
  const Coverage& coverage = snapshot.coverage();
  if (coverage.Lists(kube::kPods) || !snapshot.ControllersFor(object).empty()) return true;
  for (const auto& [key, deployment] : snapshot.state().objects(kube::kDeployments.kind)) {
    if (RunsControllerFor(At(deployment.spec(), "template", "spec"), object))
      return Int(deployment.status(), "replicas") == 0;
  }
  // Listeners are in the controller's namespace.
  return std::ranges::any_of(
      snapshot.state().objects(names::kListeners.kind),
      [&](const auto& listener) { return coverage.Lists(kube::kPods, listener.first.ns); });
}

// Nothing unless the roles in a dump deny the controller something that the object needs.
std::optional<Explanation> ExplainNotAllowed(const Snapshot& snapshot, const kube::Object& object) {
  const kube::Key key = object.kind() == names::kScaleSets.kind ? object.key()
                        : object.kind() == names::kListeners.kind
                            ? scaleset::Listener(object).scale_set()
                            : scaleset::ScaleSetKeyOf(object);
  const kube::Object* scale_set = snapshot.state().Find(names::kScaleSets.kind, key);
  if (scale_set == nullptr || object.IsBeingDeleted()) return std::nullopt;
  const auto refused = RequestsNotAllowed(snapshot, *scale_set, object.kind());
  if (refused.empty()) return std::nullopt;
  return Explanation({"controller-not-allowed",
                      RequesterOf(refused.front()),
                      {{"verb", refused.front().verb}, {"resource", refused.front().resource}}},
                     {"grant-verb"});
}

Explanation ExplainReconcileError(const Snapshot& snapshot, const kube::Object& object,
                                  const RepeatedError& error) {
  Explanation why =
      BlameRelease(snapshot, object, ExplainError({"reconcile-error", KindAndName(object)}, error));
  // Some releases log the same for a Secret that they may not read as for one that is missing. A
  // trace has the refusal itself.
  if (!snapshot.coverage().is_dump() || Contains(error.message, "not found") ||
      why.remedy.front().code != RemedyCode("create-credentials-secret"))
    return why;
  if (const auto denied = ExplainNotAllowed(snapshot, object))
    return denied->LeadingTo(why.causes.front());
  if (ListsRbac(snapshot.coverage(), object.ns())) return why;
  why.remedy.push_back({"dump-roles"});
  return why;
}

// For a dump, in which no error of the last minutes was found.
std::optional<Explanation> ExplainFromDump(const Snapshot& snapshot, const kube::Object& object) {
  if (auto why = ExplainNotAllowed(snapshot, object)) return why;
  // The log may have been saved some time before the dump was.
  if (const RepeatedError* error = snapshot.errors().ReconcileError(object)) {
    Explanation why = ExplainReconcileError(snapshot, object, *error);
    why.inconclusive = true;
    return why;
  }
  if (!snapshot.coverage().has_controller_log)
    return Inconclusive({"controller-log-not-in-dump", KindAndName(object)}, {"add-logs"});
  if (snapshot.ControllersFor(object).empty()) return NotInDump(object, kube::kPods);
  for (const kube::Resource* kind : {&names::kListeners, &names::kRunnerSets, &names::kRunners}) {
    if (!snapshot.coverage().namespaces_by_kind.contains(kind->kind))
      return NotInDump(object, *kind);
  }
  return std::nullopt;
}

// The latest of the controller's requests to be refused, in this namespace or the whole cluster.
const ErrorHistory::FailingRequest* LatestRefusal(const Snapshot& snapshot,
                                                  const kube::Object& object) {
  const ErrorHistory::FailingRequest* latest = nullptr;
  for (const auto& [kind, failing] : snapshot.errors().failing_requests()) {
    const event::ApiRequest& request = failing.request;
    const bool relevant =
        (request.ns.empty() || request.ns == object.ns()) &&
        std::ranges::count(snapshot.ControllersFor(object), request.pod, &kube::Object::name) > 0;
    if (!relevant || !snapshot.IsCurrent(&failing.error)) continue;
    if (latest == nullptr || failing.error.last > latest->error.last) latest = &failing;
  }
  return latest;
}

}  // namespace

std::optional<Explanation> ExplainNoController(const Snapshot& snapshot,
                                               const kube::Object& object) {
  if (!WouldShowControllerPod(snapshot, object)) return std::nullopt;
  std::optional<Explanation> why;
  for (const scaleset::Pod& pod : snapshot.ControllersFor(object)) {
    if (WatchesNamespace(pod, object.ns())) {
      const auto stopped = ExplainPodNotRunning(snapshot, pod);
      if (!stopped) return std::nullopt;
      why = stopped->LeadingTo({"controller-not-running", KindAndName(pod)});
    } else if (!why && snapshot.coverage().Lists(kube::kPods)) {
      const std::string watched = SingleWatchedNamespace(pod);
      const Explanation elsewhere({"controller-watches-one-namespace",
                                   KindAndName(pod),
                                   {{"namespace", pod.ns()}, {"watched", watched}}},
                                  {"use-watched-namespace", {{"watched", watched}}});
      why = elsewhere.LeadingTo(
          {"namespace-not-watched", KindAndName(object), {{"namespace", object.ns()}}});
    }
  }
  // The controllers that are shown watch other namespaces, and another may not be shown.
  if (why || !snapshot.ControllersFor(object).empty()) return why;
  return ExplainNoControllerPod(snapshot, object);
}

Explanation ExplainNotReconciled(const Snapshot& snapshot, const kube::Object& object) {
  if (auto absent = ExplainNoController(snapshot, object)) return *std::move(absent);
  if (const RepeatedError* error = snapshot.errors().ReconcileError(object);
      snapshot.IsCurrent(error)) {
    return ExplainReconcileError(snapshot, object, *error);
  }
  if (const auto* failing = LatestRefusal(snapshot, object)) {
    const event::ApiRequest& request = failing->request;
    return ExplainError({"controller-request-refused",
                         RequesterOf(request),
                         {{"verb", request.verb}, {"resource", ResourceOf(request)}}},
                        failing->error);
  }
  if (auto why = ExplainFailingCalls(snapshot, object.label(names::kScaleSetNameLabel))) {
    return *std::move(why);
  }
  for (const scaleset::Pod& pod : snapshot.ControllersFor(object)) {
    const RepeatedError* error = snapshot.errors().LastError(pod.key());
    // A reconcile error here is about some other object, and does not explain this one.
    if (snapshot.IsCurrent(error) && !error->message.starts_with("Reconciler error")) {
      return ExplainError({"controller-error", KindAndName(pod)}, *error);
    }
  }
  if (snapshot.coverage().is_dump()) {
    if (auto why = ExplainFromDump(snapshot, object)) return *std::move(why);
  }
  return Inconclusive({"controller-idle", KindAndName(object)}, {"restart-controller"});
}

Explanation ExplainScaleSetDeleted(const Snapshot& snapshot,
                                   const LifecycleHistory::Deletion& deletion) {
  const kube::Object& scale_set = deletion.object;
  const std::string object = KindAndName(scale_set);
  const auto runs_as_deleter = [&](const kube::Object& pod) { return RunsAs(pod, deletion.user); };
  if (std::ranges::none_of(snapshot.ControllersFor(scale_set), runs_as_deleter)) {
    return {{"scale-set-deleted", object, {{"user", deletion.user}}}, {"reinstall-once-gone"}};
  }
  // The controller deletes a scale set for no other reason.
  const Explanation mismatch(
      {"version-mismatch", object, {{"version", scale_set.label(names::kVersionLabel)}}},
      {"reinstall-matching-version"});
  return mismatch.LeadingTo({"scale-set-deleted-by-controller", object});
}

std::optional<Explanation> ExplainFailingCalls(const Snapshot& snapshot,
                                               const std::string& scale_set) {
  const ErrorHistory::FailingCall* oldest = nullptr;
  for (const std::string& name : {scale_set, std::string()}) {
    for (const auto& [operation, failing] : snapshot.errors().ActivityOf(name).failing_calls) {
      if (!snapshot.IsCurrent(&failing.occurrences)) continue;
      if (oldest == nullptr || failing.occurrences.first < oldest->occurrences.first)
        oldest = &failing;
    }
  }
  if (oldest == nullptr) return std::nullopt;
  return ExplainFailedCall(oldest->call);
}

}  // namespace arcsim::sim
