#include "sim/commands/calibrate/history_limits.h"

#include <algorithm>

#include "sim/commands/calibrate/timing.h"

namespace arcsim::calibrate {
namespace {

// Without a limit, the most jobs at once is reached only once or twice.
constexpr std::int64_t kLeastTimesAtLimit = 5;
constexpr std::size_t kLeastHeldJobs = 8;

// How many of some stretches of time cover each moment.
class Overlap {
 public:
  void Add(Time from, Time to) {
    ++changes_[from];
    --changes_[to];
  }

  // The count from each moment at which it may change.
  std::map<Time, std::int64_t> Counts() const {
    std::map<Time, std::int64_t> counts = changes_;
    std::int64_t count = 0;
    for (auto& [time, value] : counts) value = count += value;
    return counts;
  }

  // The greatest count, and how many times it was reached.
  std::pair<std::int64_t, std::int64_t> Peak() const {
    std::map<std::int64_t, std::int64_t> times = {{0, 0}};
    for (const auto& [time, count] : Counts()) ++times[count];
    return *times.rbegin();
  }

 private:
  std::map<Time, std::int64_t> changes_;
};

void CompareLimitOf(const std::string& scale_set, const std::vector<std::size_t>& indexes,
                    const Replay& replay, LimitMismatch& mismatch) {
  Overlap recorded;
  Overlap simulated;
  Overlap present;
  for (const std::size_t index : indexes) {
    const sim::PastJob& past = replay.jobs[index].past;
    const std::optional<Duration>& wait = replay.jobs[index].wait;
    recorded.Add(past.queued + *past.wait, past.queued + *past.wait + *past.duration);
    simulated.Add(past.queued + *wait, past.queued + *wait + *past.duration);
    present.Add(past.queued, past.queued + *past.wait + *past.duration);
  }
  const auto [peak, times_at_peak] = recorded.Peak();
  const auto limits = replay.limits.find(scale_set);
  if (limits != replay.limits.end() && limits->second.max && peak > limits->second.max) {
    mismatch.caveats.push_back(
        {reports::Caveat::Code::kHistoryExceedsLimit, scale_set, peak, *limits->second.max});
    return;
  }
  if (times_at_peak < kLeastTimesAtLimit || simulated.Peak().first <= peak) return;

  const std::map<Time, std::int64_t> counts = present.Counts();
  std::vector<std::size_t> held;
  std::vector<double> held_waits;
  std::vector<double> other_waits;
  for (const std::size_t index : indexes) {
    const sim::PastJob& past = replay.jobs[index].past;
    const bool is_held = counts.at(past.queued) > peak;
    if (is_held) held.push_back(index);
    (is_held ? held_waits : other_waits).push_back(ToSeconds(*past.wait));
  }
  if (held.size() < kLeastHeldJobs) return;
  // Jobs that come together count as held even if some find a runner, so only the longer waits are
  // compared.
  if (!other_waits.empty() &&
      MeanBetween(held_waits, 0.5, 0.9) < 1.5 * MeanBetween(other_waits, 0.5, 0.9) + 5)
    return;
  mismatch.held_jobs.insert(held.begin(), held.end());
  mismatch.caveats.push_back(
      {reports::Caveat::Code::kLimitNotInScenario, scale_set, std::ssize(held), peak});
}

}  // namespace

LimitMismatch CompareLimits(const Replay& replay) {
  std::map<std::string, std::vector<std::size_t>> by_scale_set;
  for (std::size_t index = 0; index < replay.jobs.size(); ++index) {
    const ReplayedJob& job = replay.jobs[index];
    if (job.IsComparable() && job.past.duration) by_scale_set[job.scale_set].push_back(index);
  }
  LimitMismatch mismatch;
  for (const auto& [scale_set, indexes] : by_scale_set)
    CompareLimitOf(scale_set, indexes, replay, mismatch);
  return mismatch;
}

}  // namespace arcsim::calibrate
