// Finds EphemeralRunners that count towards their set's size but have not been online for too long.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "sim/findings/age_index.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

// The controller creates a runner's pod as soon as the runner has its id. So if it has an id but
// has never had a pod, something such as a quota is refusing the pod.
bool IsPodCreationBlocked(const Snapshot& snapshot, const scaleset::Runner& runner) {
  return runner.id() != 0 && !runner.ready() && runner.failure_count() == 0 &&
         !snapshot.FindPod(runner.key()) && snapshot.coverage().Lists(kube::kPods, runner.ns());
}

// ARC replaces a runner that a quota has denied a pod for ten minutes, so none is ever older. In a
// trace, the job that waits meanwhile is the finding.
Duration ThresholdFor(const Snapshot& snapshot, const kube::Key& runner) {
  return snapshot.coverage().is_dump() &&
                 IsPodCreationBlocked(snapshot, *snapshot.FindRunner(runner))
             ? kMaxNormalDelay
             : snapshot.thresholds().dead_slot;
}

// Any dump of a busy cluster has runners that were just starting. They must not become findings
// merely because the dump is read long after it was taken.
bool WasStartingWhenDumped(const Snapshot& snapshot, const scaleset::Runner& runner, Time since,
                           const Explanation& why) {
  return snapshot.coverage().is_dump() && why.inconclusive &&
         snapshot.IsRecent(kMaxNormalDelay, since) &&
         (!IsPodCreationBlocked(snapshot, runner) ||
          why.causes.back().code == CauseCode("controller-idle"));
}

class DeadSlotChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Snapshot& snapshot) override {
    if (const auto* runner = std::get_if<event::Runner>(&happened)) {
      const auto* history = snapshot.lifecycles().RunnerNamed(runner->name);
      if (history == nullptr || history->object.first != names::kRunners.kind) return;
      if (runner->online && !runner->removed) {
        offline_since_.Remove(history->object.second);
      } else {
        offline_since_.Add(history->object.second, now);
      }
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != names::kRunners.plural) return;
    if (change->before != nullptr && change->after != nullptr) return;
    const kube::Key key = Latest(*change).key();
    offline_since_.Remove(key);
    if (change->after != nullptr) offline_since_.Add(key, now);
  }

  void Report(const Snapshot& snapshot, FindingList& findings) override {
    Duration least = snapshot.thresholds().dead_slot;
    if (snapshot.coverage().is_dump()) least = std::min(least, kMaxNormalDelay);
    for (const auto& [key, since] : offline_since_.OlderThan(least, snapshot)) {
      if (!snapshot.HasPassed(ThresholdFor(snapshot, key), since)) continue;
      const scaleset::Runner runner = *snapshot.FindRunner(key);
      if (runner.IsBeingDeleted() || runner.phase() == names::kSucceeded ||
          runner.phase() == names::kOutdated) {
        continue;
      }
      auto why = ExplainRunnerNotOnline(snapshot, runner);
      if (why && !WasStartingWhenDumped(snapshot, runner, since, *why)) {
        findings.Add({.object = KindAndName(runner),
                      .symptom = {"runner-unavailable"},
                      .since = since,
                      .why = *std::move(why),
                      .group = {key.ns},
                      .name = key.name});
      }
    }
  }

 private:
  AgeIndex<kube::Key> offline_since_;
};

}  // namespace

std::unique_ptr<Checker> MakeDeadSlotChecker() { return std::make_unique<DeadSlotChecker>(); }

}  // namespace arcsim::sim
