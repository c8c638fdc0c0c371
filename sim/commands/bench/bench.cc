#include "sim/commands/bench/bench.h"

#include <map>
#include <span>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

void RequireMeasured(const reports::Setting& setting, const TrialOptions& options) {
  for (const auto& [result, figures] : setting.runs) {
    if (result.verdict == reports::Verdict::kInvalid) {
      throw InputError(result.failures.front().location, result.failures.front().message);
    }
    if (result.verdict != reports::Verdict::kPassed || figures.jobs > 0) continue;
    throw InputError(
        {result.file},
        fmt::format("with seed {}, no job comes{}, so there is nothing to measure", result.seed,
                    options.warm_up > Duration{} ? " after the warm-up" : ""));
  }
}

// Helm ignores a value that the chart does not read, so a misspelt key shows only in this way.
bool SweepHasNoEffect(const std::vector<reports::Setting>& settings, std::size_t key) {
  std::map<Strings, reports::Figures> seen;
  for (const reports::Setting& setting : settings) {
    Strings others = setting.values;
    others[key].clear();
    const reports::Figures& figures = setting.runs.front().figures;
    if (seen.emplace(others, figures).first->second != figures) return false;
  }
  return seen.size() < settings.size();
}

Strings CollectNotes(const reports::BenchResults& results) {
  Strings notes;
  for (const reports::Setting& setting : results.settings) {
    for (const std::string& note : setting.runs.front().result.notes) {
      if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
    }
  }
  for (std::size_t key = 0; key < results.keys.size(); ++key) {
    // Variants and releases have no dot, and a misspelt one is refused.
    if (!Contains(results.keys[key], ".") || !SweepHasNoEffect(results.settings, key)) continue;
    notes.push_back(fmt::format(
        "every value of {} gave exactly the same figures; if it should matter, check its spelling",
        results.keys[key]));
  }
  return notes;
}

}  // namespace

reports::BenchResults RunBench(const SweepPlan& plan, const BenchOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  const std::size_t seeds = options.seeds;
  std::vector<reports::BenchRun> runs(plan.points.size() * seeds);
  std::vector<std::size_t> finished(plan.points.size());
  std::size_t done = 0;
  RunInParallel(
      runs.size(), options.threads,
      [&](std::size_t index) {
        Scenario scenario = plan.points[index / seeds].scenario;
        scenario.settings.world.seed += index % seeds;
        return RunTrial(std::move(scenario), options.trial, runs[index].figures);
      },
      [&](std::size_t index, Outcome outcome) {
        if (!outcome.finished) return;
        runs[index].result = std::move(outcome.result);
        ++finished[index / seeds];
        if (options.progress) options.progress(++done, runs.size());
      });

  const Scenario& first = plan.points.front().scenario;
  reports::BenchResults results{.file = first.file,
                                .name = first.settings.name,
                                .keys = plan.keys,
                                .warm_up = options.trial.warm_up};
  for (std::size_t point = 0; point < plan.points.size(); ++point) {
    if (finished[point] < seeds) continue;
    const auto own = std::span(runs).subspan(point * seeds, seeds);
    results.settings.push_back({plan.points[point].values, {own.begin(), own.end()}});
    RequireMeasured(results.settings.back(), options.trial);
  }
  results.unfinished = plan.points.size() - results.settings.size();
  for (const reports::BenchRun& run : runs) results.real.Add(run.result.real);
  results.notes = CollectNotes(results);
  results.wall_time = std::chrono::steady_clock::now() - started;
  return results;
}

}  // namespace arcsim::sim
