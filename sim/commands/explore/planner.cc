#include "sim/commands/explore/planner.h"

#include "sim/faults/fault_kinds.h"

namespace arcsim::explore {
namespace {

std::vector<sim::FaultGenerator> AllGenerators() {
  std::vector<sim::FaultGenerator> generators;
  for (const sim::FaultKind& kind : sim::FaultKinds()) {
    std::ranges::copy(kind.generators, std::back_inserter(generators));
  }
  std::ranges::stable_sort(generators, {}, &sim::FaultGenerator::position);
  return generators;
}

}  // namespace

const Strings& FaultKinds() {
  static const Strings kinds = [] {
    Strings names;
    for (const sim::FaultGenerator& generator : AllGenerators()) names.push_back(generator.name);
    return names;
  }();
  return kinds;
}

Planner::Planner(sim::FaultTargets targets, const Strings& kinds, std::uint64_t seed)
    : targets_(std::move(targets)), seed_(seed) {
  const std::vector<sim::FaultGenerator> all = AllGenerators();
  for (const std::string& kind : kinds) {
    const auto named = std::ranges::find(all, kind, &sim::FaultGenerator::name);
    generators_.push_back(all.at(named - all.begin()));
  }
  // The first of every kind of write comes before the second of any, so that even a short search
  // covers many kinds.
  std::vector<sim::InjectionPoint> points = targets_.points;
  std::ranges::stable_sort(points, {}, &sim::InjectionPoint::skip);
  for (const sim::InjectionPoint& point : points) {
    for (const sim::FaultGenerator& generator : all) {
      if (!generator.at_point || std::ranges::count(kinds, generator.name) == 0) continue;
      Json fault = generator.at_point(point);
      if (!fault.is_null()) systematic_.push_back(std::move(fault));
    }
  }
}

Plan Planner::PlanOf(std::size_t run) const {
  if (run % 2 == 0 && run / 2 < systematic_.size()) return {{systematic_[run / 2]}, seed_};
  Random random(Random(seed_).Next() + run);
  random = random.Fork();
  Plan plan{.seed = random.Below(1'000'000)};
  // A few kinds at a time find more than all at once, which mostly hide each other.
  std::array<const sim::FaultGenerator*, 3> chosen{};
  for (const auto*& generator : chosen) generator = &generators_[random.Below(generators_.size())];
  for (std::uint64_t faults = 1 + random.Below(5); faults > 0; --faults) {
    Json fault = chosen.at(random.Below(chosen.size()))->at_random(targets_, random);
    if (!fault.is_null()) plan.faults.push_back(std::move(fault));
  }
  return plan;
}

}  // namespace arcsim::explore
