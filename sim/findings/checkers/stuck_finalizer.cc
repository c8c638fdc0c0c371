// Finds deletions that a finalizer has held up for too long. A deletion that waits, however
// indirectly, for a job that is still running is not stuck.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

Strings HoldersOf(const kube::Object& object) {
  Strings holders = ToStrings(object.finalizers());
  if (object.kind() == "Namespace")
    std::ranges::copy(ToStrings(At(object.spec(), "finalizers")), std::back_inserter(holders));
  return holders;
}

class StuckFinalizerChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Inquiry& known) override {
    if (const auto* job = std::get_if<event::Job>(&happened); job != nullptr && job->completed) {
      NoteJobEnd(now, job->runner, known);
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr) return;
    const kube::Object object = Latest(*change);
    if (!object.IsBeingDeleted()) return;
    if (change->after != nullptr && !HoldersOf(object).empty()) {
      held_since_.try_emplace({object.kind(), object.key()}, now);
    } else {
      held_since_.erase({object.kind(), object.key()});
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) override {
    const Duration threshold = inquiry.thresholds().stuck_finalizer;
    for (const auto& [held, since] : held_since_) {
      if (!inquiry.HasPassed(threshold, since)) continue;
      const kube::Object& object = *inquiry.state().Find(held.first, held.second);
      const Time* freed =
          FindIn(awaited_job_ended_, object.kind() == "Namespace" ? object.name() : object.ns());
      if (freed != nullptr && !inquiry.HasPassed(std::min(threshold, kLongestQuiet), *freed))
        continue;
      std::optional<Explanation> why = WhyHeld(inquiry, object);
      if (!why) continue;
      const Strings holders = HoldersOf(object);
      const std::string summary =
          holders.size() == 1
              ? fmt::format("The finalizer {} has held it", holders.front())
              : fmt::format("The finalizers {} have held it", Join(holders, " and "));
      // The chart's objects are all released together, whatever their kind.
      findings.Add({.id = "stuck-finalizer",
                    .object = Mention(object),
                    .summary = summary,
                    .since = since,
                    .why = *std::move(why),
                    .likeness = summary + object.ns() +
                                (object.HasFinalizer(kCleanupProtection) ? "" : object.kind())});
    }
  }

 private:
  // A runner goes only once its job has ended, and its owners a little after that.
  void NoteJobEnd(Time now, const std::string& runner_name, const Inquiry& known) {
    const Lives::Runner* life = known.lives().RunnerNamed(runner_name);
    const kube::Object* runner =
        life != nullptr ? known.state().Find(life->object.first, life->object.second) : nullptr;
    if (runner == nullptr) return;
    const KindAndKey owner{Text(runner->controller(), "kind"),
                           {runner->ns(), Text(runner->controller(), "name")}};
    if (held_since_.contains(life->object) || held_since_.contains(owner))
      awaited_job_ended_[runner->ns()] = now;
  }

  std::map<KindAndKey, Time> held_since_;
  // By namespace: when a job last ended that a deletion was waiting for.
  std::map<std::string, Time> awaited_job_ended_;
};

}  // namespace

std::unique_ptr<Checker> MakeStuckFinalizerChecker() {
  return std::make_unique<StuckFinalizerChecker>();
}

}  // namespace arcsim::sim
