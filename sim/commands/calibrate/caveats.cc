#include "sim/commands/calibrate/caveats.h"

#include <map>
#include <set>

#include "core/base/text.h"

namespace arcsim::calibrate {
namespace {

using reports::Caveat;

// With fewer, a p95 rests on a handful of jobs.
constexpr std::size_t kEnoughToCheck = 100;
constexpr std::size_t kEnoughToMeasure = 15;

}  // namespace

std::optional<Caveat> FindJobsThatNeverStart(const Replay& baseline) {
  constexpr std::size_t kMostNamed = 5;
  Caveat caveat{Caveat::Code::kJobsNeverStart};
  std::set<std::string> names;
  for (const ReplayedJob& job : baseline.jobs) {
    if (job.wait) continue;
    ++caveat.count;
    if (names.size() < kMostNamed) names.insert(job.scale_set);
  }
  caveat.subject = Join({names.begin(), names.end()}, ", ");
  return caveat.count > 0 ? std::optional(caveat) : std::nullopt;
}

// These bounds are estimates, not measurements. They only decide whether to warn.
void AddFittedTimingCaveats(const FittedTiming& fitted, std::vector<Caveat>& caveats) {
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

void AddDumpCaveats(const Measurements& measured, std::vector<Caveat>& caveats) {
  if (measured.timings.empty()) caveats.push_back({Caveat::Code::kDumpShowsNothing});
  if (!measured.has_events) caveats.push_back({Caveat::Code::kDumpHasNoEvents});
  Strings rough;
  for (const auto& [name, timing] : measured.timings) {
    if (timing.samples < kEnoughToMeasure && timing.time.median >= kShortestMeasurable)
      rough.push_back(name);
  }
  if (!rough.empty()) caveats.push_back({Caveat::Code::kFewSamples, Join(rough, ", ")});
}

void AddUnknownTimingCaveats(const Replay& baseline, const Measurements& measured,
                             const std::vector<FittedTiming>& fit, std::vector<Caveat>& caveats) {
  const auto is_known = [&](Timing timing) {
    return measured.timings.contains(NameOf(timing)) ||
           std::ranges::count(fit, timing, &FittedTiming::timing) > 0;
  };
  if (!is_known(&Timings::runner_connect)) caveats.push_back({Caveat::Code::kFewNewRunners});
  if (baseline.added_nodes) {
    const bool fits_node_waits =
        std::ranges::count(fit, reports::WaitCause::kNewNode, &FittedTiming::cause) > 0;
    if (!fits_node_waits && !is_known(&Timings::node_provision))
      caveats.push_back({Caveat::Code::kFewNodeWaits});
  } else if (measured.new_nodes > 0 || !measured.has_events) {
    caveats.push_back(
        {Caveat::Code::kNodesDoNotScale, "", static_cast<std::int64_t>(measured.new_nodes)});
  }
}

void AddValidationCaveats(const Replay& baseline, std::span<const std::size_t> held_out,
                          std::vector<Caveat>& caveats) {
  std::vector<double> waits(held_out.size());
  std::ranges::transform(held_out, waits.begin(), [&](std::size_t index) {
    return ToSeconds(*baseline.jobs[index].past.wait);
  });
  if (waits.size() < kEnoughToCheck) {
    caveats.push_back({Caveat::Code::kFewJobs, "", std::ssize(waits)});
  } else if (MeanBetween(waits, 0.96, 0.98) > 2 * MeanBetween(waits, 0.92, 0.94) + 2) {
    caveats.push_back({Caveat::Code::kSteepTail});
  }
}

}  // namespace arcsim::calibrate
