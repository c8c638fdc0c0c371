// Finds runners and scale sets that GitHub holds although no object in the cluster stands for them.

#include <set>
#include <utility>
#include <vector>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/releases/reconciler_traits.h"
#include "core/base/text.h"
#include "core/base/text_index.h"
#include "sim/findings/age_index.h"
#include "sim/findings/checker.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/running_release.h"

namespace arcsim::sim {
namespace {

Explanation NotDeregistered(const std::string& runner) {
  return {{"runner-not-deregistered", runner}, {"remove-registration"}};
}

bool AssumesRunnerRemoved(const releases::Release& release) {
  return !releases::ReconcilerTraitsOf(release).unregisters_runner_without_job;
}

// How a runner's object was removed while GitHub still had its registration.
struct RunnerRemoval {
  scaleset::Runner runner;
  std::string user;
  // The controllers' pods at that time, which an upgrade may since have replaced.
  std::vector<scaleset::Pod> controllers;
};

Explanation ExplainLeakedRunner(const RunnerRemoval& removal) {
  const scaleset::Runner& runner = removal.runner;
  const std::string object = "GitHub runner " + runner.name();
  for (const scaleset::Pod& pod : removal.controllers) {
    const auto release = ReleaseOf(pod);
    if (!release || !RunsAs(pod, removal.user)) continue;
    if (!releases::ReconcilerTraitsOf(*release).unregisters_in_background) continue;
    // The controller takes the finalizer off early only if it has queued the removal.
    if (!runner.HasFinalizer(names::kRegistrationFinalizer))
      return {{"background-removal-dropped", object}, {"remove-registration-or-wait"}};
    if (runner.phase() != names::kSucceeded) continue;
    if (const auto fix = FixingRelease(release, AssumesRunnerRemoved))
      return {{"runner-assumed-removed", object}, {"remove-registration-or-upgrade", *fix}};
  }
  return NotDeregistered(object);
}

// How an AutoscalingRunnerSet names its registration: by its id or, until it has one, by its name.
using ScaleSetClaim = std::pair<std::string, std::string>;

std::optional<ScaleSetClaim> ClaimOf(const SharedJson& json) {
  if (json == nullptr) return std::nullopt;
  const scaleset::ScaleSet object{kube::Object(json)};
  const std::string& id = object.annotation(names::kScaleSetIdAnnotation);
  return ScaleSetClaim(id, id.empty() ? object.github_name() : "");
}

class LeakedRegistrationChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Snapshot& snapshot) override {
    if (const auto* runner = std::get_if<event::Runner>(&happened)) {
      Claim& claim = runners_[runner->name];
      claim.registered = !runner->removed;
      NoteClaim(now, runner->name, claim);
    } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
      const bool is_runner = names::IsRunnerResource(change->resource);
      if (is_runner && (change->before == nullptr || change->after == nullptr)) {
        const std::string name = Latest(*change).name();
        Claim& claim = runners_[name];
        claim.owned = change->after != nullptr;
        if (!claim.owned && claim.registered) {
          const scaleset::Runner removed(Latest(*change));
          claim.removal = std::make_unique<RunnerRemoval>(
              RunnerRemoval{removed, change->user, snapshot.ControllersFor(removed)});
        }
        NoteClaim(now, name, claim);
      }
      if (change->resource == names::kScaleSets.plural) NoteScaleSet(now, *change, snapshot);
    } else if (const auto* scale_set = std::get_if<event::ScaleSet>(&happened)) {
      NoteRegistration(now, *scale_set);
    }
  }

  void Report(const Snapshot& snapshot, FindingList& findings) override {
    const auto add = [&](Explanation why, Time since) {
      if (!snapshot.HasPassed(snapshot.thresholds().leaked_registration, since)) return;
      findings.Add({.object = why.causes.front().object,
                    .symptom = {"registration-unowned"},
                    .since = since,
                    .why = std::move(why)});
    };
    for (const auto& [name, since] :
         orphaned_runners_.OlderThan(snapshot.thresholds().leaked_registration, snapshot)) {
      Claim& claim = runners_.at(name);
      if (const auto removal = std::exchange(claim.removal, nullptr))
        claim.why = std::make_unique<Explanation>(ExplainLeakedRunner(*removal));
      add(claim.why ? *claim.why : NotDeregistered("GitHub runner " + name), since);
    }
    for (const auto& [id, since] : orphaned_scale_sets_) {
      const std::string& name = snapshot.state().scale_sets().at(id).name;
      add({{"scale-set-not-deregistered", "GitHub scale set " + name}, {"remove-registration"}},
          since);
    }
  }

 private:
  struct Claim {
    bool registered = false;
    bool owned = false;
    // Most registrations go soon after their object. So `why` is worked out from `removal` only
    // when the leak is first reported.
    std::unique_ptr<RunnerRemoval> removal;
    std::unique_ptr<Explanation> why;
  };

  void NoteClaim(Time now, const std::string& name, const Claim& claim) {
    if (claim.registered && !claim.owned) {
      orphaned_runners_.Add(name, now);
      return;
    }
    orphaned_runners_.Remove(name);
    if (!claim.owned) runners_.erase(name);
  }

  void NoteScaleSet(Time now, const event::ObjectChanged& change, const Snapshot& snapshot) {
    const std::optional<ScaleSetClaim> before = ClaimOf(change.before);
    const std::optional<ScaleSetClaim> after = ClaimOf(change.after);
    if (before == after) return;
    if (before) scale_set_claims_.extract(*before);
    if (after) scale_set_claims_.insert(*after);
    const auto is_named = [](const std::optional<ScaleSetClaim>& claim,
                             const event::ScaleSet& held) {
      return claim && (claim->second == held.name || ParseInt(claim->first) == held.id);
    };
    for (const auto& [id, held] : snapshot.state().scale_sets()) {
      if (is_named(before, held) || is_named(after, held)) NoteRegistration(now, held);
    }
  }

  void NoteRegistration(Time now, const event::ScaleSet& held) {
    if (held.removed || scale_set_claims_.contains({std::to_string(held.id), ""}) ||
        scale_set_claims_.contains({"", held.name})) {
      orphaned_scale_sets_.erase(held.id);
    } else {
      orphaned_scale_sets_.try_emplace(held.id, now);
    }
  }

  std::multiset<ScaleSetClaim> scale_set_claims_;
  TextIndex<Claim> runners_;
  AgeIndex<std::string> orphaned_runners_;
  std::map<std::int64_t, Time> orphaned_scale_sets_;
};

}  // namespace

std::unique_ptr<Checker> MakeLeakedRegistrationChecker() {
  return std::make_unique<LeakedRegistrationChecker>();
}

}  // namespace arcsim::sim
