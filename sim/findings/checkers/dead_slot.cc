// Finds EphemeralRunners that count towards their set's size but have not been online for too long.

#include <fmt/format.h>

#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class DeadSlotChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const State& /*state*/) override {
    if (const auto* runner = std::get_if<event::Runner>(&happened)) {
      const auto ns = namespaces_.find(runner->name);
      if (ns == namespaces_.end()) return;
      if (runner->online && !runner->removed) {
        offline_since_.erase({ns->second, runner->name});
      } else {
        offline_since_.try_emplace({ns->second, runner->name}, now);
      }
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != "ephemeralrunners") return;
    const kube::Key key = Latest(*change).key();
    if (change->before == nullptr) {
      namespaces_[key.name] = key.ns;
      offline_since_[key] = now;
    } else if (change->after == nullptr) {
      namespaces_.erase(key.name);
      offline_since_.erase(key);
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) const override {
    for (const auto& [key, since] : offline_since_) {
      if (inquiry.now() - since < inquiry.thresholds().dead_slot) continue;
      const kube::Object& runner = *inquiry.state().Find("EphemeralRunner", key);
      const std::string& phase = Text(runner.status(), "phase");
      if (runner.IsBeingDeleted() || phase == "Succeeded" || phase == "Outdated") continue;
      if (const auto why = inquiry.WhyUnfit(runner)) {
        findings.Add("dead-slot", Mention(runner),
                     fmt::format("It counts as capacity, but for {} it could take no work", Roughly(inquiry.now() - since)),
                     *why, key.name);
      }
    }
  }

 private:
  // GitHub knows a runner by its name alone.
  StringMap namespaces_;
  std::map<kube::Key, Time> offline_since_;
};

}  // namespace

std::unique_ptr<Checker> MakeDeadSlotChecker() { return std::make_unique<DeadSlotChecker>(); }

}  // namespace arcsim::sim
