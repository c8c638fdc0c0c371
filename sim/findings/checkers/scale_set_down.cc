// Finds the scale sets in a dump that could not serve a job. A trace has the jobs themselves, and
// there the same causes are given for `job-waiting`.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

// A dump does not say when a scale set broke. It has been as it is at least since the last of its
// parts was made, or since its listener began to restart.
Time LastChangeOf(const Snapshot& snapshot, const scaleset::ScaleSet& scale_set) {
  Time last = scale_set.created();
  for (const scaleset::RunnerSet& set : snapshot.RunnerSetsOf(scale_set))
    last = std::max(last, set.created());
  for (const scaleset::Pod& pod : snapshot.ControllersFor(scale_set)) {
    if (pod.phase() != names::kRunning) last = std::max(last, pod.created());
  }
  const auto listener = snapshot.ListenerOf(scale_set);
  if (!listener) return last;
  const Termination* ended = snapshot.lifecycles().LastTermination(listener->key());
  const auto pod = snapshot.FindPod(listener->key());
  if (ended != nullptr && snapshot.IsRecent(kMaxNormalDelay, ended->time))
    return std::max(last, ended->streak_began);
  return std::max({last, listener->created(), pod ? pod->created() : last});
}

std::optional<Explanation> ExplainNotScaling(const Snapshot& snapshot,
                                             const scaleset::ScaleSet& scale_set) {
  if (auto why = ExplainListenerNotPolling(snapshot, scale_set)) {
    // The listener was only just made when the dump was taken.
    const bool starting = why->causes.back().code == CauseCode("pod-starting") &&
                          snapshot.IsRecent(kMaxNormalDelay, LastChangeOf(snapshot, scale_set));
    return starting ? std::nullopt : why;
  }
  if (auto why = ExplainNoController(snapshot, scale_set)) return why;
  const auto listener = snapshot.ListenerOf(scale_set);
  if (!listener || !snapshot.coverage().Lists(names::kRunnerSets, scale_set.ns()))
    return std::nullopt;
  const auto set = snapshot.FindRunnerSet({scale_set.ns(), listener->runner_set_name()});
  if (!set) return ExplainRunnerSetGone(*listener);
  if (!snapshot.coverage().Lists(names::kRunners, scale_set.ns())) return std::nullopt;
  // A set is short of runners for a moment after each job, so that shows nothing without an error
  // that is about this very set.
  const auto why = ExplainRunnersMissing(snapshot, *set);
  return why && !why->inconclusive && why->causes.back().code != CauseCode("controller-error")
             ? why
             : std::nullopt;
}

class ScaleSetDownChecker final : public Checker {
 public:
  void Report(const Snapshot& snapshot, FindingList& findings) override {
    if (!snapshot.coverage().is_dump()) return;
    const auto add = [&](const kube::Object& scale_set, Explanation why) {
      findings.Add(
          {.object = KindAndName(scale_set), .symptom = {"takes-no-jobs"}, .why = std::move(why)});
    };
    for (const scaleset::ScaleSet& scale_set : snapshot.ScaleSets()) {
      if (scale_set.IsBeingDeleted()) continue;
      auto why = ExplainNotScaling(snapshot, scale_set);
      if (why &&
          snapshot.HasPassed(snapshot.thresholds().job_waiting, LastChangeOf(snapshot, scale_set)))
        add(scale_set, *std::move(why));
    }
    // Any other deletion is taken to be an uninstall.
    for (const auto& [id, deletion] : snapshot.lifecycles().deletions()) {
      if (id.first == names::kScaleSets.kind && deletion.user != kUnknownUser)
        add(deletion.object, ExplainScaleSetDeleted(snapshot, deletion));
    }
  }
};

}  // namespace

std::unique_ptr<Checker> MakeScaleSetDownChecker() {
  return std::make_unique<ScaleSetDownChecker>();
}

}  // namespace arcsim::sim
