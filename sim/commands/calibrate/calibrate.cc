#include "sim/commands/calibrate/calibrate.h"

#include <span>

#include <fmt/format.h>

#include "sim/commands/calibrate/caveats.h"
#include "sim/commands/calibrate/fit.h"
#include "sim/commands/calibrate/history_limits.h"
#include "sim/commands/calibrate/measure.h"
#include "sim/commands/common/secret_stand_ins.h"
#include "sim/scenario/replayed_jobs.h"
#include "sim/scenario/timing_fields.h"

namespace arcsim::calibrate {
namespace {

using reports::CalibratedTiming;
using reports::Caveat;
using Fit = std::vector<FittedTiming>;

// The indexes of the jobs that have both waits. Throws InputError if they are too few.
std::vector<std::size_t> RequireHistory(const Replay& baseline, const std::string& file) {
  std::vector<std::size_t> usable;
  std::size_t recorded = 0;
  for (std::size_t index = 0; index < baseline.jobs.size(); ++index) {
    if (baseline.jobs[index].IsComparable()) usable.push_back(index);
    recorded += baseline.jobs[index].past.wait ? 1 : 0;
  }
  if (usable.size() >= kLeastJobs) return usable;
  if (baseline.jobs.empty())
    throw InputError({file},
                     "there is no history to calibrate on; add a step `jobs: {trace: FILE}`");
  if (recorded == 0) {
    throw InputError({file},
                     "the history has no recorded waits; its jobs need a `started_at` that is no "
                     "earlier than the time at which they were queued");
  }
  if (recorded < kLeastJobs) {
    throw InputError({file},
                     fmt::format("too few jobs to calibrate on: {} have a recorded wait, and "
                                 "it takes at least {}; 500 or more is better",
                                 recorded, kLeastJobs));
  }
  throw InputError(
      {file},
      fmt::format("only {} of the history's {} jobs start in this scenario, and it takes "
                  "{}; the others run on {}, and `arcsim bench` says why they wait",
                  usable.size(), recorded, kLeastJobs, FindJobsThatNeverStart(baseline)->subject));
}

// Of the jobs from `first` on that started in the baseline. "" is all of them.
std::map<std::string, reports::RecordedWaits> CompareFrom(std::size_t first, const Replay& baseline,
                                                          const Replay& replay) {
  std::map<std::string, sim::WaitComparison> comparisons;
  for (std::size_t index = first; index < std::min(baseline.jobs.size(), replay.jobs.size());
       ++index) {
    const ReplayedJob& job = replay.jobs[index];
    if (!baseline.jobs[index].IsComparable() || !job.past.wait) continue;
    // One that never starts under these timings must not make them look good.
    for (const std::string& name : {std::string(), baseline.jobs[index].scale_set})
      comparisons[name].Add(*job.past.wait, job.wait.value_or(24h));
  }
  std::map<std::string, reports::RecordedWaits> summaries;
  for (const auto& [name, comparison] : comparisons) summaries[name] = *comparison.Summary();
  return summaries;
}

// A short history is played under several seeds, since the p95 of one short run varies as much by
// chance as the history's does.
void ValidateOnHeldOutJobs(const sim::Scenario& scenario, const Timings& timings,
                           const Replay& baseline, std::size_t first,
                           reports::Calibration& calibration) {
  const std::size_t seeds = std::clamp<std::size_t>(3'000 / baseline.jobs.size(), 1, 3);
  std::map<std::string, std::vector<reports::RecordedWaits>> runs;
  for (std::size_t seed = 1; seed <= seeds; ++seed) {
    for (const auto& [name, waits] :
         CompareFrom(first, baseline, PlayHistory(scenario, timings, seed)))
      runs[name].push_back(waits);
  }
  calibration.before = CompareFrom(first, baseline, baseline).at("");
  for (const auto& [name, waits] : runs)
    (name.empty() ? calibration.after : calibration.after_by_scale_set[name]) = *MeanOf(waits);
}

// Lists every timing with its source, and gives them as a world takes them.
Timings Combine(Timings timings, const Json& written, const Measurements& measured, const Fit& fit,
                std::vector<CalibratedTiming>& list) {
  using enum CalibratedTiming::Source;
  for (const auto& [name, timing] : sim::TimingFields()) {
    const auto seen = measured.timings.find(name);
    const auto fitted = std::ranges::find(fit, timing, &FittedTiming::timing);
    if (seen != measured.timings.end()) {
      list.push_back({name, kMeasured, seen->second.time.ToJson(), seen->second.samples,
                      seen->second.time.median < kShortestMeasurable});
      timings.*timing = seen->second.time.ToDelay();
    } else if (fitted != fit.end()) {
      list.push_back({name, kFitted, fitted->time.ToJson(), fitted->jobs, false, fitted->cause,
                      fitted->stands_in_for});
      timings.*timing = fitted->time.ToDelay();
    } else {
      list.push_back({name, Has(written, name) ? kScenario : kDefault, At(written, name)});
    }
  }
  return timings;
}

}  // namespace

reports::Calibration Calibrate(sim::Scenario scenario, const Options& options) {
  sim::AddSecretStandIns(scenario);
  const Timings& own = scenario.settings.world.timings;
  const Replay baseline = PlayHistory(scenario, own, 0);
  const std::vector<std::size_t> usable = RequireHistory(baseline, scenario.file);
  reports::Calibration calibration{
      .file = scenario.file,
      .name = scenario.settings.name,
      .has_dump = options.dump.has_value(),
      .fitted_jobs = std::min(usable.size() * 2 / 3, options.most_fitted_jobs),
      .notes = baseline.notes};
  const std::size_t first_held_out = usable.at(calibration.fitted_jobs);

  const Measurements measured = options.dump ? Measure(*options.dump, baseline) : Measurements{};
  const LimitMismatch limits = CompareLimits(baseline);
  FitOptions fitting{.jobs = first_held_out,
                     .left_out = limits.held_jobs,
                     .fits_waits_at_limit = limits.caveats.empty(),
                     .progress = options.progress};
  Timings with_measured = own;
  for (const auto& [name, timing] : sim::TimingFields()) {
    if (!measured.timings.contains(name)) continue;
    fitting.known.insert(name);
    with_measured.*timing = measured.timings.at(name).time.ToDelay();
  }
  const Fit fit = FitTimings(scenario, with_measured, baseline, fitting);
  const Timings timings = Combine(own, options.written_timings, measured, fit, calibration.timings);
  ValidateOnHeldOutJobs(scenario, timings, baseline, first_held_out, calibration);

  std::vector<Caveat>& caveats = calibration.caveats = limits.caveats;
  if (const std::optional<Caveat> left_out = FindJobsThatNeverStart(baseline))
    caveats.push_back(*left_out);
  for (const FittedTiming& fitted : fit) AddFittedTimingCaveats(fitted, caveats);
  AddUnknownTimingCaveats(baseline, measured, fit, caveats);
  if (options.dump) AddDumpCaveats(measured, caveats);
  AddValidationCaveats(baseline, std::span(usable).subspan(calibration.fitted_jobs), caveats);
  return calibration;
}

}  // namespace arcsim::calibrate
