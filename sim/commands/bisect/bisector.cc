#include "sim/commands/bisect/bisector.h"

#include <algorithm>
#include <optional>

#include "controller/releases/all_traits.h"
#include "sim/commands/bisect/smallest_subsets.h"
#include "sim/scenario/parallel.h"

namespace arcsim::bisect {
namespace {

using reports::ReleaseRuns;
using reports::ReleaseVerdict;
using reports::ScenarioResult;
using reports::Verdict;

// A trait that the scenario overrides is the same on every release, and so is never among these.
std::vector<reports::ChangedTrait> DifferingTraits(const std::string& earlier,
                                                   const std::string& later,
                                                   const releases::Overrides& overrides) {
  std::vector<reports::ChangedTrait> differing;
  for (const releases::ListedTrait& trait : releases::AllTraits()) {
    const releases::TraitInfo& info = trait.info;
    const bool held = info.HeldBy({later, overrides});
    if (held == info.HeldBy({earlier, overrides})) continue;
    const releases::Change& change = held ? info.releases.first : info.releases.end;
    differing.push_back({.name = std::string(info.name),
                         .summary = std::string(info.summary),
                         .release = std::string(change.version),
                         .held = held,
                         .pull_request = change.pull_request});
  }
  return differing;
}

bool HasFinding(const ReleaseRuns& release, const std::string& id) {
  return std::ranges::any_of(release.runs, [&](const ScenarioResult& run) {
    return std::ranges::count(run.findings, id, &reports::Finding::id) > 0;
  });
}

// Whether a run of `base` with some of `target`'s traits ends as one of `target`'s own runs does.
// No release ever had that mixture, and it may be broken in a way of its own, as when a chart
// passes a flag that the controller lacks. So a failure counts only at the same step, and only if
// it comes with no kind of finding that both releases are free of.
bool EndsLike(const ScenarioResult& mixture, const ReleaseRuns& base, const ReleaseRuns& target) {
  if (mixture.internal_error) return false;
  if (mixture.verdict == Verdict::kPassed) return target.Verdict() != ReleaseVerdict::kFailed;
  return std::ranges::any_of(target.runs,
                             std::bind_front(reports::EndAtSameStep, std::cref(mixture))) &&
         std::ranges::all_of(mixture.findings, [&](const reports::Finding& finding) {
           return HasFinding(base, finding.id) || HasFinding(target, finding.id);
         });
}

class Bisector {
 public:
  Bisector(const VariantReleases& variant, const BisectOptions& options)
      : variant_(variant), options_(options) {}

  reports::Bisection Run() && {
    const sim::Scenario& scenario = variant_.scenario;
    bisection_.scenario = sim::BlankResult(scenario);
    bisection_.pinned_versions.assign(scenario.pinned_versions.begin(),
                                      scenario.pinned_versions.end());
    for (int i = 0; i < options_.seeds; ++i)
      bisection_.seeds.push_back(scenario.settings.world.seed + i);
    PlayReleases();

    std::optional<std::size_t> previous;
    for (std::size_t i = 0; i < bisection_.releases.size(); ++i) {
      if (!runs(i).IsJudged()) continue;
      if (previous && runs(*previous).Verdict() != runs(i).Verdict()) {
        reports::VerdictChange change{.before = *previous, .after = i};
        if (options_.finds_traits) Explain(change);
        bisection_.changes.push_back(std::move(change));
      }
      previous = i;
    }
    return std::move(bisection_);
  }

 private:
  const ReleaseRuns& runs(std::size_t release) const { return bisection_.releases[release]; }

  void ForEachIndex(std::size_t count, const std::function<void(std::size_t)>& work) const {
    sim::RunInParallel(
        count, options_.threads,
        [&](std::size_t index) {
          work(index);
          return sim::Outcome();
        },
        [](std::size_t /*index*/, const sim::Outcome& /*unused*/) {});
  }

  ScenarioResult Play(std::size_t release, std::uint64_t seed,
                      const releases::Overrides& traits = {}) const {
    const sim::Entry& entry = variant_.releases[release].entry;
    if (const auto* refusal = std::get_if<ScenarioResult>(&entry)) return *refusal;
    sim::Scenario scenario = std::get<sim::Scenario>(entry);
    scenario.settings.world.seed = seed;
    scenario.settings.world.traits.insert(traits.begin(), traits.end());
    return options_.play(scenario, {.keep_digest = false, .interrupted = options_.interrupted})
        .result;
  }

  void PlayReleases() {
    const std::size_t seeds = bisection_.seeds.size();
    for (const VariantReleases::Loaded& loaded : variant_.releases) {
      bisection_.releases.push_back({loaded.release, std::vector<ScenarioResult>(seeds)});
    }
    ForEachIndex(variant_.releases.size() * seeds, [&](std::size_t i) {
      bisection_.releases[i / seeds].runs[i % seeds] = Play(i / seeds, bisection_.seeds[i % seeds]);
    });
    for (const ReleaseRuns& release : bisection_.releases) {
      for (const ScenarioResult& run : release.runs) bisection_.real.Add(run.real);
    }
  }

  // Whether the release `base`, with these of its traits flipped, has the verdict of `target`.
  bool Reproduces(std::size_t base, std::size_t target,
                  const std::vector<reports::ChangedTrait>& traits) const {
    releases::Overrides overrides;
    for (const reports::ChangedTrait& trait : traits)
      overrides[trait.name] = base < target ? trait.held : !trait.held;
    ReleaseRuns mixture;
    for (const std::uint64_t seed : bisection_.seeds) {
      mixture.runs.push_back(Play(base, seed, overrides));
      if (!EndsLike(mixture.runs.back(), runs(base), runs(target))) return false;
    }
    return mixture.Verdict() == runs(target).Verdict();
  }

  void Explain(reports::VerdictChange& change) const {
    const std::vector<reports::ChangedTrait> differing =
        DifferingTraits(runs(change.before).release, runs(change.after).release,
                        variant_.scenario.settings.world.traits);
    change.differing_traits = differing.size();
    const auto traits_of = [&](const Subset& subset) {
      std::vector<reports::ChangedTrait> traits;
      for (const std::size_t index : subset) traits.push_back(differing[index]);
      return traits;
    };
    const SmallestSubsets smallest =
        FindSmallestSubsets(differing.size(), [&](std::vector<Subset> candidates) {
          ForEachIndex(candidates.size(), [&](std::size_t i) {
            if (!Reproduces(change.before, change.after, traits_of(candidates[i])))
              candidates[i].clear();
          });
          std::erase(candidates, Subset());
          return candidates;
        });

    for (const Subset& subset : smallest.subsets) {
      change.alternatives.push_back(
          {.traits = traits_of(subset),
           .needed = Reproduces(change.after, change.before, traits_of(subset))});
    }
    // A set is `needed` if undoing it on the later release restores the earlier verdict. If there
    // is such a set, the others failed only because they were tried without the traits that they
    // shipped with, so they are dropped.
    if (runs(change.after).Verdict() != ReleaseVerdict::kPassed &&
        std::ranges::any_of(change.alternatives, &reports::TraitSet::needed)) {
      std::erase_if(change.alternatives, [](const reports::TraitSet& set) { return !set.needed; });
    }
    change.explanation = smallest.subsets.empty() ? reports::TraitSearch::kUnexplained
                         : smallest.proven        ? reports::TraitSearch::kFewest
                                                  : reports::TraitSearch::kIrreducible;
  }

  const VariantReleases& variant_;
  const BisectOptions& options_;
  reports::Bisection bisection_;
};

}  // namespace

reports::Bisection Bisect(const VariantReleases& variant, const BisectOptions& options) {
  return Bisector(variant, options).Run();
}

}  // namespace arcsim::bisect
