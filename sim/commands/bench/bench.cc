#include "sim/commands/bench/bench.h"

#include <cmath>
#include <map>
#include <mutex>
#include <span>

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/commands/common/secret_stand_ins.h"

namespace arcsim::sim {
namespace {

void RequireMeasured(const reports::Setting& setting, const TrialOptions& options) {
  for (const reports::BenchRun& run : setting.runs) {
    const reports::ScenarioResult& result = run.result;
    if (result.verdict == reports::Verdict::kInvalid) {
      throw InputError(result.failures.front().location, result.failures.front().message);
    }
    if (result.verdict != reports::Verdict::kPassed || run.figures.jobs > 0) continue;
    throw InputError(
        {result.file},
        fmt::format("with seed {}, no job comes{}, so there is nothing to measure", result.seed,
                    options.warm_up > Duration{} ? " after the warm-up" : ""));
  }
}

bool AreSame(const reports::Figures& a, const reports::Figures& b) {
  return std::ranges::all_of(reports::AllFigures(),
                             [&](const reports::FigureInfo& info) {
                               return a.*info.member == b.*info.member ||
                                      (std::isnan(a.*info.member) && std::isnan(b.*info.member));
                             }) &&
         a.percentiles == b.percentiles;
}

// Helm ignores a value that the chart does not read, so a misspelt key shows only in this way.
bool SweepHasNoEffect(const std::vector<reports::Setting>& settings, std::size_t key) {
  std::map<Strings, reports::Figures> seen;
  for (const reports::Setting& setting : settings) {
    Strings others = setting.values;
    others[key].clear();
    const reports::Figures& figures = setting.runs.front().figures;
    if (!AreSame(seen.emplace(others, figures).first->second, figures)) return false;
  }
  return seen.size() < settings.size();
}

Strings CollectNotes(const reports::BenchResults& results, const SweepPlan& plan) {
  Strings notes;
  for (const reports::Setting& setting : results.settings) {
    for (const std::string& note : setting.runs.front().result.notes) {
      if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
    }
  }
  for (std::size_t key = 0; key < results.keys.size(); ++key) {
    // Variants and releases have no dot, and a misspelt one is refused.
    if (!Contains(results.keys[key], ".") || !SweepHasNoEffect(results.settings, key)) continue;
    notes.push_back(fmt::format("every value of {} gave exactly the same figures{}",
                                results.keys[key],
                                plan.setting_keys.contains(results.keys[key])
                                    ? ""
                                    : "; if it should matter, check its spelling"));
  }
  const bool has_price =
      !results.settings.empty() && !std::isnan(results.settings.front().runs.front().figures.price);
  for (const std::string& key : plan.setting_keys) {
    if (has_price && (key.ends_with(".cpu") || key.ends_with(".memory")))
      notes.push_back(fmt::format("a node's price is the same for every value of {}", key));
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
  std::vector<Scenario> scenarios(plan.points.size());
  std::vector<std::once_flag> prepared(plan.points.size());
  RunInParallel(
      runs.size(), options.threads,
      [&](std::size_t index) {
        const std::size_t point = index / seeds;
        std::call_once(prepared[point], [&] {
          scenarios[point] = plan.points[point].scenario;
          AddSecretStandIns(scenarios[point]);
        });
        Scenario scenario = scenarios[point];
        scenario.settings.world.seed += index % seeds;
        Outcome outcome = RunTrial(std::move(scenario), options.trial, runs[index]);
        // Only the first seed's are plotted, and a sweep may have very many runs.
        if (index % seeds > 0) {
          runs[index].figures.over_time = {};
          for (auto& [name, figures] : runs[index].scale_sets) figures.over_time = {};
        }
        return outcome;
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
  results.notes = CollectNotes(results, plan);
  results.wall_time = std::chrono::steady_clock::now() - started;
  return results;
}

}  // namespace arcsim::sim
