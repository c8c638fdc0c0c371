// Why a runner is not online.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/releases/reconciler_traits.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/running_release.h"

namespace arcsim::sim {
namespace {

using RunnerHistory = LifecycleHistory::RunnerHistory;

Remedy DeleteRunner(const std::string& kind) { return {"delete-runner", {{"kind", kind}}}; }

Explanation ExplainRunnerFailed(const Snapshot& snapshot, const scaleset::Runner& runner) {
  const std::string object = KindAndName(runner);
  Explanation why = BlameRelease(
      snapshot, runner, ExplainError({"runner-retries-exhausted", object}, runner.message()));
  if (const Termination* last = snapshot.lifecycles().LastTermination(runner.key()))
    why = ExplainTermination(snapshot, *last).LeadingTo(why.causes.front());
  // These two remedies already replace the runner, so they need no step to delete it.
  if (!IsOneOf(why.remedy.front().code.name(), {"use-later-release", "delete-runner"}))
    why.remedy.push_back(DeleteRunner(runner.kind()));
  return why.LeadingTo({"runner-failed", object});
}

Explanation ExplainNoPod(const Snapshot& snapshot, const kube::Object& runner) {
  for (const auto& [kind, failing] : snapshot.errors().failing_requests()) {
    const event::ApiRequest& request = failing.request;
    if (request.verb == "create" && request.resource == kube::kPods.plural &&
        request.ns == runner.ns() && snapshot.IsCurrent(&failing.error)) {
      return ExplainError({"pod-creation-refused", KindAndName(runner)}, failing.error);
    }
  }
  Explanation why = ExplainNotReconciled(snapshot, runner);
  if (why.inconclusive && snapshot.coverage().is_dump()) {
    if (auto full = ExplainQuotaFull(snapshot, scaleset::Runner(runner))) return *std::move(full);
    if (why.causes.back().code != CauseCode("controller-idle")) return why;
  }
  const Termination* last = snapshot.lifecycles().LastTermination(runner.key());
  if (!why.inconclusive || last == nullptr || snapshot.IsRecent(kMaxNormalDelay, last->time)) {
    return why;
  }
  auto fix = FixingRelease(ControllerReleaseFor(snapshot, runner), [](const releases::Release& r) {
    const releases::ReconcilerTraits traits = releases::ReconcilerTraitsOf(r);
    return traits.failed_pod_backoff && !traits.failed_pod_backoff_timer;
  });
  if (!fix) return why;
  const Cause not_retried{
      "pod-not-retried", KindAndName(runner), {{"running", At(*fix, "running")}}};
  (*fix)["kind"] = runner.kind();
  why = WithInterruption(snapshot, runner.key(), last->time,
                         {not_retried, {"upgrade-or-delete-runner", *fix}});
  if (why.origin.empty()) why.origin.push_back(TerminationCause(*last));
  return why;
}

Explanation ExplainOfflineAfterJob(const Snapshot& snapshot, const kube::Object& runner,
                                   const kube::Object& pod, const RunnerHistory& history) {
  const std::string object = KindAndName(runner);
  const event::Job& job = snapshot.state().jobs().at(history.job);
  if (pod.uid() != history.job_pod) {
    return WithInterruption(
        snapshot, runner.key(), job.started.value_or(job.queued),
        {{"jit-config-spent", object, {{"job", job.id}}}, DeleteRunner(runner.kind())});
  }
  if (!job.completed)
    return {{"runner-hung-in-job", object, {{"job", job.id}}}, DeleteRunner(runner.kind())};
  Explanation why({"runner-did-not-exit", object, {{"job", job.id}, {"jobResult", job.result}}},
                  DeleteRunner(runner.kind()));
  why.inconclusive = !snapshot.HasPassed(kMaxNormalDelay, *job.completed);
  return why;
}

// For a runner whose pod is running.
Explanation ExplainOffline(const Snapshot& snapshot, const kube::Object& runner,
                           const kube::Object& pod, const RunnerHistory& history) {
  if (history.job != 0 && runner.kind() == names::kRunners.kind) {
    return ExplainOfflineAfterJob(snapshot, runner, pod, history);
  }
  const std::string object = KindAndName(runner);
  if (const RepeatedError* error = snapshot.errors().LastError(pod.key())) {
    return ExplainError({"runner-error", object}, *error);
  }
  if (history.registration && history.registration->removed) {
    return {{"registration-dropped", object}, DeleteRunner(runner.kind())};
  }
  if (!snapshot.HasPassed(kMaxNormalDelay, RunningSince(pod))) {
    return Inconclusive({"runner-connecting", object}, {"wait-or-set-min-runners"});
  }
  if (history.was_online) return {{"runner-hung", object}, DeleteRunner(runner.kind())};
  if (FindItem(At(pod.spec(), "containers"), "name", names::kRunnerContainer).is_null()) {
    return {{"no-runner-container", KindAndName(pod)}, {"name-runner-container"}};
  }
  return {{"runner-never-connected", object}, {"check-runner-command"}};
}

// A healthy runner exits with code 0 after its job, so its image and command are not to blame.
bool ExitedAfterJob(const kube::Object& runner, const scaleset::Pod& pod,
                    const RunnerHistory& history) {
  // A dump has no history of jobs, but the listener records them in the runner's status.
  const bool had_job = history.job != 0 || Has(runner.status(), "jobRepositoryName");
  return had_job && pod.ExitCodeOf(names::kRunnerContainer) == 0;
}

// Goes by the runner's present pod alone. Nothing if the runner is online.
std::optional<Explanation> ExplainFromCurrentPod(const Snapshot& snapshot,
                                                 const kube::Object& runner) {
  const RunnerHistory* history = snapshot.lifecycles().RunnerNamed(runner.name());
  if (history == nullptr) return std::nullopt;
  const bool registered = history->registration && !history->registration->removed;
  if (registered && history->registration->online) return std::nullopt;
  const std::string object = KindAndName(runner);
  const auto pod = snapshot.FindPod(runner.key());
  if (!pod) {
    // A legacy Runner's status has the same phase and message.
    const scaleset::Runner view(runner);
    if (view.phase() == names::kFailed && !view.message().empty())
      return ExplainRunnerFailed(snapshot, view);
    if (!snapshot.coverage().Lists(kube::kPods, runner.ns())) return NotInDump(runner, kube::kPods);
    return ExplainNoPod(snapshot, runner).LeadingTo({"runner-has-no-pod", object});
  }
  if (auto why = ExplainPodNotRunning(snapshot, *pod)) {
    if (!why->inconclusive || !ExitedAfterJob(runner, *pod, *history)) return why;
    return ExplainNotReconciled(snapshot, runner).LeadingTo({"runner-not-removed", object});
  }
  return ExplainOffline(snapshot, runner, *pod, *history)
      .LeadingTo(registered ? Cause{"runner-offline", object}
                            : Cause{"runner-not-registered", object});
}

}  // namespace

std::optional<Explanation> ExplainRunnerNotOnline(const Snapshot& snapshot,
                                                  const kube::Object& runner) {
  std::optional<Explanation> why = ExplainFromCurrentPod(snapshot, runner);
  // While a new pod is starting nothing looks wrong, so use the failure of the pod before it.
  const Termination* failed = snapshot.lifecycles().FailedStart(runner.name());
  if (why && why->inconclusive && failed != nullptr &&
      snapshot.IsRecent(kMaxRetryInterval, failed->time)) {
    return ExplainTermination(snapshot, *failed).LeadingTo({"pods-end-early", KindAndName(runner)});
  }
  return why;
}

// Each new pod gets the same credentials, so only a new runner can register again.
std::optional<Remedy> RemedyForDeletedRegistration(const Snapshot& snapshot, const kube::Key& pod,
                                                   const std::string& error) {
  if (!Contains(error, "registration has been deleted")) return std::nullopt;
  const RunnerHistory* runner = snapshot.lifecycles().RunnerNamed(pod.name);
  return DeleteRunner(runner != nullptr ? runner->object.first : names::kRunners.kind);
}

}  // namespace arcsim::sim
