#include "sim/commands/calibrate/fit.h"

#include <algorithm>
#include <cmath>

namespace arcsim::calibrate {
namespace {

using reports::WaitCause;

constexpr int kRounds = 18;
// What jobs wait for changes with the timings, so in the first rounds the timings to fit are chosen
// anew. Each run has its own seed, so the result is the mean of the last rounds.
constexpr int kChoosingRounds = 6;
constexpr int kAveragedRounds = 7;
constexpr std::size_t kLeastJobsForSpread = 25;
constexpr double kUsualSpread = 0.3;
constexpr double kShortestMedian = 0.02;

struct FitRule {
  WaitCause cause;
  // The first of these that is still free is fitted to the jobs with that cause.
  std::vector<Timing> candidates;
  // Others that lengthen the same waits.
  std::vector<Timing> alike;
  std::size_t least_jobs;
  // How far to move the timing for each second of the gap. It is 1 where a job waits for the timing
  // once, and less where it waits for it once for each job ahead, which also hides its spread.
  double gain;
};

const std::vector<FitRule>& FitRules() {
  using T = Timings;
  static const std::vector<FitRule> rules = {
      {WaitCause::kAssignment, {&T::assign}, {}, 8, 1},
      {WaitCause::kNewRunner,
       {&T::runner_connect, &T::volume_provision, &T::assign, &T::container_start},
       {&T::schedule, &T::github_request},
       8,
       1},
      {WaitCause::kOtherRunners, {&T::github_request}, {&T::kube_request}, 20, 0.05},
      {WaitCause::kNewNode,
       {&T::node_provision, &T::image_pull},
       {&T::assign, &T::container_start, &T::runner_connect},
       4,
       1},
      {WaitCause::kLimit, {&T::runner_connect, &T::runner_exit}, {&T::container_start}, 12, 0.4},
  };
  return rules;
}

// Jobs on new nodes may have waited only for the image, and those on one node share a single pull.
bool CanShow(Timing timing, const std::vector<std::size_t>& jobs, const Replay& replay) {
  std::size_t waited_for_nodes = 0;
  std::set<std::string> nodes;
  for (const std::size_t index : jobs) {
    waited_for_nodes += replay.jobs[index].waited_for_node ? 1 : 0;
    nodes.insert(replay.jobs[index].pulled_on);
  }
  if (timing == &Timings::node_provision) return 3 * waited_for_nodes >= jobs.size();
  return timing != &Timings::image_pull || nodes.size() >= 3;
}

// A number that is moved until a gap closes. Its steps grow while the gap keeps its sign, and
// shrink when it has overshot.
class AdaptiveParameter {
 public:
  AdaptiveParameter(double value, double gain)
      : value_(value), gain_(gain), greatest_gain_(3 * gain) {}

  double value() const { return value_; }

  void Adjust(double gap, double least, double most) {
    if (last_gap_ != 0)
      gain_ = std::min(greatest_gain_, gain_ * (gap * last_gap_ > 0 ? 1.25 : 0.6));
    last_gap_ = gap;
    value_ = std::clamp(std::max(value_ + gain_ * gap, value_ / 3), least, most);
  }

 private:
  double value_;
  double gain_;
  double greatest_gain_;
  double last_gap_ = 0;
};

struct TimingInFit {
  TimingInFit(const FitRule& by, Timing fitted, double start)
      : rule(&by), timing(fitted), median(start, by.gain), excess(start * kUsualSpread, 0.7) {}

  StageTime Current() const {
    return {median.value(),
            median.value() + (has_spread ? excess.value() : median.value() * kUsualSpread)};
  }

  const FitRule* rule;
  Timing timing;
  AdaptiveParameter median;
  // By how much the p95 is above the median.
  AdaptiveParameter excess;
  bool has_spread = false;
  std::size_t jobs = 0;
  StageTime mean;
};

class Fitter {
 public:
  Fitter(const sim::Scenario& scenario, const Timings& timings, const FitOptions& options)
      : scenario_(scenario), timings_(timings), options_(options) {}

  std::vector<FittedTiming> Run(const Replay& baseline) {
    std::vector<double> recorded;
    for (std::size_t index = 0; index < options_.jobs; ++index) {
      if (IsFitted(index, baseline)) recorded.push_back(ToSeconds(*baseline.jobs[index].past.wait));
    }
    if (recorded.empty()) return {};
    claims_volumes_ = baseline.claimed_volumes;
    StartSlow(recorded);
    std::vector<FittedTiming> fit = ShortenOtherStages(recorded, baseline);
    Replay previous = Play(0);
    ChooseTimings(previous, previous);
    for (int round = 1; round <= kRounds; ++round) {
      Replay latest = Play(round);
      for (TimingInFit& fitted : fitted_) {
        Adjust(fitted, previous, latest);
        if (round <= kRounds - kAveragedRounds) continue;
        fitted.mean.median += fitted.Current().median / kAveragedRounds;
        fitted.mean.p95 += fitted.Current().p95 / kAveragedRounds;
      }
      if (round <= kChoosingRounds) ChooseTimings(previous, latest);
      previous = std::move(latest);
      if (options_.progress) options_.progress(round, kRounds);
    }
    std::erase_if(fit, [&](const FittedTiming& part) { return !IsFree(part.timing, fitted_); });
    std::ranges::transform(fitted_, std::back_inserter(fit),
                           std::bind_front(&Fitter::ResultOf, this));
    return fit;
  }

 private:
  // The first guess for a runner's start is slow on purpose. With one that is too quick, jobs that
  // really waited for a runner would seem to have found an idle one, and their waits would be
  // fitted to `assign`. A guess that is too slow is corrected by the later rounds.
  void StartSlow(const std::vector<double>& recorded) {
    if (!IsFree(&Timings::runner_connect, fitted_)) return;
    fitted_.emplace_back(FitRules().at(static_cast<std::size_t>(WaitCause::kNewRunner)),
                         &Timings::runner_connect,
                         std::clamp(MeanBetween(recorded, 0.7, 0.9), 1.0, 45.0));
  }

  // Where every job waits for a new runner, and that is quick, the other unknown parts of the wait
  // could be longer than all of it. They are shortened to half of it between them.
  std::vector<FittedTiming> ShortenOtherStages(const std::vector<double>& recorded,
                                               const Replay& baseline) {
    const auto keeps_idle_runners = [](const auto& entry) { return entry.second.min > 0; };
    if (fitted_.empty() || std::ranges::any_of(baseline.limits, keeps_idle_runners)) return {};
    std::vector<FittedTiming> shortened;
    double sum = 0;
    for (const Timing timing : {&Timings::assign, &Timings::container_start}) {
      if (!IsFree(timing, fitted_)) continue;
      const double mean = ToSeconds((timings_.*timing).Mean());
      shortened.push_back({timing, {mean}, WaitCause::kNewRunner, recorded.size()});
      sum += mean;
    }
    const double usual = MeanBetween(recorded, 0.3, 0.7);
    if (sum <= 0.7 * usual) return {};
    for (FittedTiming& part : shortened) {
      part.time.p95 = part.time.median *= usual / 2 / sum;
      timings_.*part.timing = part.time.ToDelay();
    }
    return shortened;
  }

  Replay Play(int round) const {
    Timings timings = timings_;
    for (const TimingInFit& fitted : fitted_) timings.*fitted.timing = fitted.Current().ToDelay();
    return PlayHistory(scenario_, timings, 100 + round, options_.jobs);
  }

  bool IsFitted(std::size_t index, const Replay& replay) const {
    return index < replay.jobs.size() && replay.jobs[index].IsComparable() &&
           !options_.left_out.contains(index);
  }

  std::vector<std::size_t> JobsWith(WaitCause cause, const Replay& replay) const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < replay.jobs.size(); ++index) {
      if (IsFitted(index, replay) && replay.jobs[index].cause == cause) indexes.push_back(index);
    }
    return indexes;
  }

  bool IsFree(Timing timing, const std::vector<TimingInFit>& taken) const {
    if (timing == &Timings::volume_provision && !claims_volumes_) return false;
    return !options_.known.contains(NameOf(timing)) &&
           std::ranges::count(taken, timing, &TimingInFit::timing) == 0;
  }

  // A job is evidence of a timing only if it waits for it in both runs, since in one run that may
  // be chance.
  void ChooseTimings(const Replay& previous, const Replay& replay) {
    std::vector<TimingInFit> chosen;
    for (const FitRule& rule : FitRules()) {
      std::vector<std::size_t> jobs;
      std::ranges::set_intersection(JobsWith(rule.cause, previous), JobsWith(rule.cause, replay),
                                    std::back_inserter(jobs));
      if (jobs.size() < rule.least_jobs) continue;
      if (rule.cause == WaitCause::kLimit && !options_.fits_waits_at_limit) continue;
      const auto timing = std::ranges::find_if(rule.candidates, [&](Timing candidate) {
        return IsFree(candidate, chosen) && CanShow(candidate, jobs, replay);
      });
      if (timing == rule.candidates.end()) continue;
      const auto old = std::ranges::find(fitted_, *timing, &TimingInFit::timing);
      if (old != fitted_.end() && old->rule == &rule) {
        chosen.push_back(*old);
      } else {
        chosen.emplace_back(
            rule, *timing,
            old != fitted_.end() ? old->median.value() : ToSeconds((timings_.**timing).Mean()));
      }
      // If these jobs often wait for something else, their longest waits are of that.
      const bool is_steady = 5 * jobs.size() >= 3 * JobsWith(rule.cause, replay).size();
      chosen.back().has_spread = rule.gain == 1 && is_steady && jobs.size() >= kLeastJobsForSpread;
    }
    fitted_ = std::move(chosen);
  }

  // The jobs are selected by their cause in the previous run, and their waits are taken from the
  // latest. If one run did both, every simulated wait would have that cause while only most of the
  // recorded ones do, which would bias the fit.
  void Adjust(TimingInFit& fitted, const Replay& previous, const Replay& latest) const {
    const WaitCause cause = fitted.rule->cause;
    std::vector<double> recorded;
    std::vector<double> simulated;
    double quicker = 0;
    double slower = 0;
    for (const std::size_t index : JobsWith(cause, previous)) {
      if (!IsFitted(index, latest)) continue;
      const ReplayedJob& job = latest.jobs[index];
      recorded.push_back(ToSeconds(*job.past.wait));
      simulated.push_back(ToSeconds(*job.wait));
      quicker += job.cause < cause ? 1 : 0;
      slower += job.cause > cause ? 1 : 0;
    }
    if (recorded.empty()) return;
    fitted.jobs = recorded.size();
    // The shortest and the longest waits are mostly of the jobs that had another cause this time.
    const auto count = static_cast<double>(recorded.size());
    const double from = std::min(0.35, quicker / count);
    const double width = std::max(0.25, 1 - from - slower / count);
    const auto gap = [&](double low, double high) {
      return MeanBetween(recorded, from + width * low, from + width * high) -
             MeanBetween(simulated, from + width * low, from + width * high);
    };
    const double middle = cause == WaitCause::kLimit ? gap(0.2, 0.95) : gap(0.3, 0.7);
    const double median = fitted.median.value();
    fitted.median.Adjust(middle, kShortestMedian,
                         std::min(4 * median + 60 * fitted.rule->gain, 3600.0));
    if (fitted.has_spread) {
      fitted.excess.Adjust(gap(0.87, 0.98) - middle, 0.02 * fitted.median.value(),
                           15 * fitted.median.value());
    }
  }

  FittedTiming ResultOf(const TimingInFit& fitted) const {
    FittedTiming result{fitted.timing, fitted.mean, fitted.rule->cause, fitted.jobs};
    for (const auto* others : {&fitted.rule->candidates, &fitted.rule->alike}) {
      for (const Timing other : *others) {
        if (IsFree(other, fitted_)) result.stands_in_for.push_back(NameOf(other));
      }
    }
    return result;
  }

  const sim::Scenario& scenario_;
  Timings timings_;
  const FitOptions& options_;
  bool claims_volumes_ = false;
  std::vector<TimingInFit> fitted_;
};

}  // namespace

std::vector<FittedTiming> FitTimings(const sim::Scenario& scenario, const Timings& timings,
                                     const Replay& baseline, const FitOptions& options) {
  return Fitter(scenario, timings, options).Run(baseline);
}

}  // namespace arcsim::calibrate
