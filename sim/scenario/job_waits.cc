#include "sim/scenario/job_waits.h"

#include <algorithm>

#include "sim/history/latency.h"

namespace arcsim::sim {

void JobWaits::Update(const event::Job& job, bool included) {
  if (const auto old = members_.extract(job.id)) {
    std::vector<Duration>& sorted = old.mapped().waiting ? waiting_ : ended_;
    sorted.erase(std::ranges::lower_bound(sorted, old.mapped().value));
  }
  if (!included) return;
  const std::optional<Time> end = job.started ? job.started : job.completed;
  const Member member{.waiting = !end, .value = end.value_or(Time{}) - job.queued};
  members_.emplace(job.id, member);
  std::vector<Duration>& sorted = member.waiting ? waiting_ : ended_;
  sorted.insert(std::ranges::upper_bound(sorted, member.value), member.value);
}

Json JobWaits::Percentiles(Time now) const {
  const auto percentile = [&](int percent) {
    return ToSeconds(AtRank(PercentileRank(percent, members_.size()), now.time_since_epoch()));
  };
  return {{"p50", percentile(50)},
          {"p95", percentile(95)},
          {"p99", percentile(99)},
          {"max", percentile(100)}};
}

// Finds the wait of this rank in the two sorted lists without merging them. It bisects on how many
// of the `rank + 1` shortest waits come from the list of those that have ended.
Duration JobWaits::AtRank(std::size_t rank, Duration now) const {
  const std::size_t wanted = rank + 1;
  std::size_t low = wanted - std::min(wanted, waiting_.size());
  std::size_t high = std::min(wanted, ended_.size());
  while (low < high) {
    const std::size_t taken = (low + high) / 2;
    if (ended_[taken] < waiting_[wanted - taken - 1] + now) {
      low = taken + 1;
    } else {
      high = taken;
    }
  }
  return std::max(low > 0 ? ended_[low - 1] : Duration{},
                  low < wanted ? waiting_[wanted - low - 1] + now : Duration{});
}

}  // namespace arcsim::sim
