// Finds EphemeralRunners that count towards their set's size but have not been online for too long.

#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class DeadSlotChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Inquiry& known) override {
    if (const auto* runner = std::get_if<event::Runner>(&happened)) {
      const Lives::Runner* life = known.lives().RunnerNamed(runner->name);
      if (life == nullptr || life->object.first != "EphemeralRunner") return;
      if (runner->online && !runner->removed) {
        offline_since_.erase(life->object.second);
      } else {
        offline_since_.try_emplace(life->object.second, now);
      }
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != "ephemeralrunners") return;
    if (change->before == nullptr) offline_since_[Latest(*change).key()] = now;
    if (change->after == nullptr) offline_since_.erase(Latest(*change).key());
  }

  void Report(const Inquiry& inquiry, FindingList& findings) override {
    for (const auto& [key, since] : offline_since_) {
      if (!inquiry.HasPassed(inquiry.thresholds().dead_slot, since)) continue;
      const kube::Object& runner = *inquiry.state().Find("EphemeralRunner", key);
      const std::string& phase = Text(runner.status(), "phase");
      if (runner.IsBeingDeleted() || phase == "Succeeded" || phase == "Outdated") continue;
      if (auto why = WhyUnfit(inquiry, runner)) {
        findings.Add({.id = "dead-slot",
                      .object = Mention(runner),
                      .summary = "It counts as capacity, but has been unable to take work",
                      .since = since,
                      .why = *std::move(why),
                      .likeness = key.ns,
                      .name = key.name});
      }
    }
  }

 private:
  std::map<kube::Key, Time> offline_since_;
};

}  // namespace

std::unique_ptr<Checker> MakeDeadSlotChecker() { return std::make_unique<DeadSlotChecker>(); }

}  // namespace arcsim::sim
