// Finds runners and scale sets that GitHub holds although no object in the cluster stands for them.

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class LeakedRegistrationChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Inquiry& known) override {
    if (const auto* runner = std::get_if<event::Runner>(&happened)) {
      Claim& claim = runners_[runner->name];
      claim.registered = !runner->removed;
      Settle(now, runner->name, claim);
    } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
      const bool is_runner =
          change->resource == "ephemeralrunners" || change->resource == "runners";
      if (is_runner && (change->before == nullptr || change->after == nullptr)) {
        const std::string name = Latest(*change).name();
        Claim& claim = runners_[name];
        claim.owned = change->after != nullptr;
        Settle(now, name, claim);
      }
      if (change->resource == "autoscalingrunnersets") NoteScaleSets(now, known.state());
    } else if (std::holds_alternative<event::ScaleSet>(happened)) {
      NoteScaleSets(now, known.state());
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) override {
    const auto add = [&](const std::string& what, const std::string& name, Time since,
                         const char* owner) {
      if (!inquiry.HasPassed(inquiry.thresholds().leaked_registration, since)) return;
      findings.Add(
          {.id = "leaked-registration",
           .object = fmt::format("GitHub {} {}", what, name),
           .summary = "GitHub has held it with no owner",
           .since = since,
           .why = {
               {fmt::format(
                   "its {} went without removing it, as when a finalizer is taken off by hand, "
                   "or it is deleted before it has recorded its id",
                   owner)},
               "remove it in GitHub's settings, and leave ARC's finalizers to the controller"}});
    };
    for (const auto& [name, since] : orphaned_runners_) add("runner", name, since, "runner object");
    for (const auto& [id, since] : orphaned_scale_sets_) {
      add("scale set", inquiry.state().scale_sets().at(id).name, since, "AutoscalingRunnerSet");
    }
  }

 private:
  struct Claim {
    bool registered = false;
    bool owned = false;
  };

  void Settle(Time now, const std::string& name, Claim claim) {
    if (claim.registered && !claim.owned) {
      orphaned_runners_.try_emplace(name, now);
      return;
    }
    orphaned_runners_.erase(name);
    if (!claim.owned) runners_.erase(name);
  }

  void NoteScaleSets(Time now, const State& state) {
    std::map<std::int64_t, Time> orphaned;
    for (const auto& [id, scale_set] : state.scale_sets()) {
      const bool owned =
          std::ranges::any_of(state.objects("AutoscalingRunnerSet"), [&](const auto& entry) {
            const std::string& claimed = entry.second.annotation(names::kScaleSetIdAnnotation);
            return claimed.empty() ? ScaleSetName(entry.second) == scale_set.name
                                   : claimed == std::to_string(id);
          });
      if (!owned) orphaned[id] = orphaned_scale_sets_.try_emplace(id, now).first->second;
    }
    orphaned_scale_sets_ = std::move(orphaned);
  }

  std::map<std::string, Claim> runners_;
  std::map<std::string, Time> orphaned_runners_;
  std::map<std::int64_t, Time> orphaned_scale_sets_;
};

}  // namespace

std::unique_ptr<Checker> MakeLeakedRegistrationChecker() {
  return std::make_unique<LeakedRegistrationChecker>();
}

}  // namespace arcsim::sim
