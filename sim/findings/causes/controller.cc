// Why the controller has not reconciled an object, or has deleted it.

#include "controller/names/keys.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

Explanation ExplainNoControllerPod(const Snapshot& snapshot, const kube::Object& object) {
  const Cause absent{"no-controller", KindAndName(object)};
  for (const auto& [key, set] : snapshot.state().objects(kube::kReplicaSets.kind)) {
    const RepeatedError* warning = snapshot.errors().LastWarning(set);
    if (snapshot.IsCurrent(warning) &&
        RunsControllerFor(At(set.spec(), "template", "spec"), object)) {
      return ExplainError({"replica-set-error", KindAndName(set)}, *warning).LeadingTo(absent);
    }
  }
  return {absent, {"start-controller"}};
}

// Nothing if a controller is running and watches the object's namespace.
std::optional<Explanation> ExplainNoController(const Snapshot& snapshot,
                                               const kube::Object& object) {
  std::optional<Explanation> why;
  for (const scaleset::Pod& pod : snapshot.ControllersFor(object)) {
    const std::string watched = FlagOf(pod, "watch-single-namespace");
    if (watched.empty() || watched == object.ns() || pod.ns() == object.ns()) {
      const auto stopped = ExplainPodNotRunning(snapshot, pod);
      if (!stopped) return std::nullopt;
      why = stopped->LeadingTo({"controller-not-running", KindAndName(pod)});
    } else if (!why) {
      const Explanation elsewhere({"controller-watches-one-namespace",
                                   KindAndName(pod),
                                   {{"namespace", pod.ns()}, {"watched", watched}}},
                                  {"use-watched-namespace", {{"watched", watched}}});
      why = elsewhere.LeadingTo(
          {"namespace-not-watched", KindAndName(object), {{"namespace", object.ns()}}});
    }
  }
  return why ? *std::move(why) : ExplainNoControllerPod(snapshot, object);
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

Explanation ExplainNotReconciled(const Snapshot& snapshot, const kube::Object& object) {
  if (auto absent = ExplainNoController(snapshot, object)) return *std::move(absent);
  if (const RepeatedError* error = snapshot.errors().ReconcileError(object);
      snapshot.IsCurrent(error)) {
    return ExplainError({"reconcile-error", KindAndName(object)}, *error);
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
