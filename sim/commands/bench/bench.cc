#include "sim/commands/bench/bench.h"

#include <mutex>

#include "sim/commands/common/secret_stand_ins.h"
#include "sim/scenario/parallel.h"

namespace arcsim::sim {

reports::SweepRuns RunBench(const SweepPlan& plan, const BenchOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  const Scenario& first = plan.points.front().scenario;
  const std::size_t seeds = options.seeds;
  reports::SweepRuns sweep{.blank = {.file = first.file,
                                     .name = first.settings.name,
                                     .keys = plan.keys,
                                     .warm_up = options.trial.warm_up},
                           .seeds = seeds,
                           .setting_keys = plan.setting_keys};
  for (const SweepPlan::Point& point : plan.points) sweep.blank.settings.push_back({point.values});

  const std::vector<std::size_t> positions = options.shard.PositionsIn(sweep.size());
  std::vector<reports::BenchRun> runs(positions.size());
  std::vector<Scenario> scenarios(plan.points.size());
  std::vector<std::once_flag> prepared(plan.points.size());
  RunInParallel(
      runs.size(), options.threads,
      [&](std::size_t index) {
        const std::size_t point = positions[index] / seeds;
        const std::size_t nth_seed = positions[index] % seeds;
        std::call_once(prepared[point], [&] {
          scenarios[point] = plan.points[point].scenario;
          AddSecretStandIns(scenarios[point]);
        });
        Scenario scenario = scenarios[point];
        scenario.settings.world.seed += nth_seed;
        Outcome outcome = RunTrial(std::move(scenario), options.trial, runs[index]);
        // Only the first seed's are plotted, and a sweep may have very many runs.
        if (nth_seed > 0) {
          runs[index].figures.over_time = {};
          for (auto& [name, figures] : runs[index].scale_sets) figures.over_time = {};
        }
        return outcome;
      },
      [&](std::size_t index, Outcome outcome) {
        if (!outcome.finished) return;
        runs[index].result = std::move(outcome.result);
        sweep.runs[positions[index]] = std::move(runs[index]);
        if (options.progress) options.progress(sweep.runs.size(), runs.size());
      });
  sweep.blank.wall_time = std::chrono::steady_clock::now() - started;
  return sweep;
}

}  // namespace arcsim::sim
