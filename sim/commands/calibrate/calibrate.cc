#include "sim/commands/calibrate/calibrate.h"

#include <span>

#include <fmt/format.h>

#include "core/base/text.h"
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

// With fewer, a p95 rests on a handful of jobs.
constexpr std::size_t kEnoughToCheck = 100;
constexpr std::size_t kEnoughToMeasure = 15;

std::optional<Caveat> FindJobsThatNeverStart(const Replay& survey) {
  constexpr std::size_t kMostNamed = 5;
  Caveat caveat{Caveat::Code::kJobsNeverStart};
  std::set<std::string> names;
  for (const ReplayedJob& job : survey.jobs) {
    if (job.wait) continue;
    ++caveat.count;
    if (names.size() < kMostNamed) names.insert(job.scale_set);
  }
  caveat.subject = Join({names.begin(), names.end()}, ", ");
  return caveat.count > 0 ? std::optional(caveat) : std::nullopt;
}

// The indexes of the jobs that have both waits. Throws InputError if they are too few.
std::vector<std::size_t> RequireHistory(const Replay& survey, const std::string& file) {
  std::vector<std::size_t> usable;
  std::size_t recorded = 0;
  for (std::size_t index = 0; index < survey.jobs.size(); ++index) {
    if (survey.jobs[index].IsComparable()) usable.push_back(index);
    recorded += survey.jobs[index].past.wait ? 1 : 0;
  }
  if (usable.size() >= kLeastJobs) return usable;
  if (survey.jobs.empty())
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
                  usable.size(), recorded, kLeastJobs, FindJobsThatNeverStart(survey)->subject));
}

// Of the jobs from `first` on that started in the survey. "" is all of them.
std::map<std::string, reports::RecordedWaits> CompareFrom(std::size_t first, const Replay& survey,
                                                          const Replay& replay) {
  std::map<std::string, sim::WaitComparison> comparisons;
  for (std::size_t index = first; index < std::min(survey.jobs.size(), replay.jobs.size());
       ++index) {
    const ReplayedJob& job = replay.jobs[index];
    if (!survey.jobs[index].IsComparable() || !job.past.wait) continue;
    // One that never starts under these timings must not make them look good.
    for (const std::string& name : {std::string(), survey.jobs[index].scale_set})
      comparisons[name].Add(*job.past.wait, job.wait.value_or(24h));
  }
  std::map<std::string, reports::RecordedWaits> summaries;
  for (const auto& [name, comparison] : comparisons) summaries[name] = *comparison.Summary();
  return summaries;
}

// A short history is played under several seeds, since one run's p95 is as much chance as its own.
void CheckOnTheRest(const sim::Scenario& scenario, const Timings& timings, const Replay& survey,
                    std::size_t first, reports::Calibration& calibration) {
  const std::size_t seeds = std::clamp<std::size_t>(3'000 / survey.jobs.size(), 1, 3);
  std::map<std::string, std::vector<reports::RecordedWaits>> runs;
  for (std::size_t seed = 1; seed <= seeds; ++seed) {
    for (const auto& [name, waits] :
         CompareFrom(first, survey, PlayHistory(scenario, timings, seed)))
      runs[name].push_back(waits);
  }
  calibration.before = CompareFrom(first, survey, survey).at("");
  for (const auto& [name, waits] : runs)
    (name.empty() ? calibration.after : calibration.after_by_scale_set[name]) = *MeanOf(waits);
}

// These bounds are by judgement. They only decide whether to warn.
void DoubtFitted(const FittedTiming& fitted, std::vector<Caveat>& caveats) {
  static const std::map<std::string, double> longest_likely = {
      {"assign", 20},        {"githubRequest", 3},    {"containerStart", 60},
      {"runnerConnect", 90}, {"nodeProvision", 600},  {"imagePull", 600},
      {"runnerExit", 60},    {"volumeProvision", 120}};
  const std::string& name = NameOf(fitted.timing);
  const auto [median, p95] = fitted.time;
  if (median > longest_likely.at(name)) caveats.push_back({Caveat::Code::kTooLong, name});
  if (p95 > 4 * median && p95 > median + 30) caveats.push_back({Caveat::Code::kTooWide, name});
  if (median < 0.05) caveats.push_back({Caveat::Code::kAtZero, name});
}

void DoubtTheDump(const Measurements& measured, std::vector<Caveat>& caveats) {
  if (measured.timings.empty()) caveats.push_back({Caveat::Code::kDumpShowsNothing});
  if (!measured.has_events) caveats.push_back({Caveat::Code::kDumpHasNoEvents});
  Strings rough;
  for (const auto& [name, timing] : measured.timings) {
    if (timing.samples < kEnoughToMeasure && timing.time.median >= kShortestMeasurable)
      rough.push_back(name);
  }
  if (!rough.empty()) caveats.push_back({Caveat::Code::kFewSamples, Join(rough, ", ")});
}

void DoubtWhatWasNotSeen(const Replay& survey, const Measurements& measured, const Fit& fit,
                         std::vector<Caveat>& caveats) {
  const auto is_known = [&](Timing timing) {
    return measured.timings.contains(NameOf(timing)) ||
           std::ranges::count(fit, timing, &FittedTiming::timing) > 0;
  };
  if (!is_known(&Timings::runner_connect)) caveats.push_back({Caveat::Code::kFewNewRunners});
  if (survey.added_nodes) {
    const bool fits_node_waits =
        std::ranges::count(fit, reports::WaitCause::kNewNode, &FittedTiming::cause) > 0;
    if (!fits_node_waits && !is_known(&Timings::node_provision))
      caveats.push_back({Caveat::Code::kFewNodeWaits});
  } else if (measured.new_nodes > 0 || !measured.has_events) {
    caveats.push_back(
        {Caveat::Code::kNodesDoNotScale, "", static_cast<std::int64_t>(measured.new_nodes)});
  }
}

void DoubtTheCheck(const Replay& survey, std::span<const std::size_t> held_out,
                   std::vector<Caveat>& caveats) {
  std::vector<double> waits(held_out.size());
  std::ranges::transform(held_out, waits.begin(), [&](std::size_t index) {
    return ToSeconds(*survey.jobs[index].past.wait);
  });
  if (waits.size() < kEnoughToCheck) {
    caveats.push_back({Caveat::Code::kFewJobs, "", std::ssize(waits)});
  } else if (MeanBetween(waits, 0.96, 0.98) > 2 * MeanBetween(waits, 0.92, 0.94) + 2) {
    caveats.push_back({Caveat::Code::kSteepTail});
  }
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
  const Replay survey = PlayHistory(scenario, own, 0);
  const std::vector<std::size_t> usable = RequireHistory(survey, scenario.file);
  reports::Calibration calibration{
      .file = scenario.file,
      .name = scenario.settings.name,
      .has_dump = options.dump.has_value(),
      .fitted_jobs = std::min(usable.size() * 2 / 3, options.most_fitted_jobs),
      .notes = survey.notes};
  const std::size_t first_held_out = usable.at(calibration.fitted_jobs);

  const Measurements measured = options.dump ? Measure(*options.dump, survey) : Measurements{};
  const LimitMismatch limits = CompareLimits(survey);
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
  const Fit fit = FitTimings(scenario, with_measured, survey, fitting);
  const Timings timings = Combine(own, options.written_timings, measured, fit, calibration.timings);
  CheckOnTheRest(scenario, timings, survey, first_held_out, calibration);

  std::vector<Caveat>& caveats = calibration.caveats = limits.caveats;
  if (const std::optional<Caveat> left_out = FindJobsThatNeverStart(survey))
    caveats.push_back(*left_out);
  for (const FittedTiming& fitted : fit) DoubtFitted(fitted, caveats);
  DoubtWhatWasNotSeen(survey, measured, fit, caveats);
  if (options.dump) DoubtTheDump(measured, caveats);
  DoubtTheCheck(survey, std::span(usable).subspan(calibration.fitted_jobs), caveats);
  return calibration;
}

}  // namespace arcsim::calibrate
