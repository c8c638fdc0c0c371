// Finds deletions that a finalizer has held up for too long. A deletion that waits, however
// indirectly, for a job that is still running is not stuck.

#include "controller/names/keys.h"
#include "sim/findings/age_index.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

Strings FinalizersOf(const kube::Object& object) {
  Strings finalizers = ToStrings(object.finalizers());
  if (object.kind() == kube::kNamespaces.kind)
    std::ranges::copy(ToStrings(At(object.spec(), "finalizers")), std::back_inserter(finalizers));
  return finalizers;
}

class StuckFinalizerChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Snapshot& snapshot) override {
    if (const auto* job = std::get_if<event::Job>(&happened); job != nullptr && job->completed) {
      NoteJobEnd(now, job->runner, snapshot);
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr) return;
    const kube::Object object = Latest(*change);
    if (!object.IsBeingDeleted()) return;
    if (change->after != nullptr && !FinalizersOf(object).empty()) {
      held_since_.Add({object.kind(), object.key()}, now);
    } else {
      held_since_.Remove({object.kind(), object.key()});
    }
  }

  void Report(const Snapshot& snapshot, FindingList& findings) override {
    const Duration threshold = snapshot.thresholds().stuck_finalizer;
    for (const auto& [held, since] : held_since_.OlderThan(threshold, snapshot)) {
      const kube::Object& object = *snapshot.state().Find(held.first, held.second);
      const Time* freed =
          FindIn(awaited_job_ended_,
                 object.kind() == kube::kNamespaces.kind ? object.name() : object.ns());
      if (freed != nullptr && !snapshot.HasPassed(std::min(threshold, kMaxNormalDelay), *freed))
        continue;
      std::optional<Explanation> why = ExplainDeletionStuck(snapshot, object);
      if (!why) continue;
      const Strings finalizers = FinalizersOf(object);
      Strings group = finalizers;
      group.push_back(object.ns());
      // The chart's objects are all released together, whatever their kind.
      if (!object.HasFinalizer(names::kCleanupFinalizer)) group.push_back(object.kind());
      findings.Add({.object = KindAndName(object),
                    .symptom = {finalizers.size() == 1 ? reports::SymptomCode("held-by-finalizer")
                                                       : reports::SymptomCode("held-by-finalizers"),
                                {{"finalizers", finalizers}}},
                    .since = since,
                    .why = *std::move(why),
                    .group = std::move(group)});
    }
  }

 private:
  // A runner goes only once its job has ended, and its owners a little after that.
  void NoteJobEnd(Time now, const std::string& runner_name, const Snapshot& snapshot) {
    const auto* history = snapshot.lifecycles().RunnerNamed(runner_name);
    const kube::Object* runner =
        history != nullptr ? snapshot.state().Find(history->object.first, history->object.second)
                           : nullptr;
    if (runner == nullptr) return;
    const KindAndKey owner{Text(runner->controller(), "kind"),
                           {runner->ns(), Text(runner->controller(), "name")}};
    if (held_since_.Contains(history->object) || held_since_.Contains(owner))
      awaited_job_ended_[runner->ns()] = now;
  }

  AgeIndex<KindAndKey> held_since_;
  // By namespace: when a job last ended that a deletion was waiting for.
  std::map<std::string, Time> awaited_job_ended_;
};

}  // namespace

std::unique_ptr<Checker> MakeStuckFinalizerChecker() {
  return std::make_unique<StuckFinalizerChecker>();
}

}  // namespace arcsim::sim
