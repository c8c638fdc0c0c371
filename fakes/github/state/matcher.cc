#include "fakes/github/state/matcher.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::github {

Matcher::Demand Matcher::Demand::Of(const JobSpec& job) {
  Demand demand{.repository = Lower(job.repository)};
  for (const std::string& label : job.runs_on) demand.labels.push_back(Lower(label));
  std::ranges::sort(demand.labels);
  return demand;
}

bool Matcher::Demand::IsMetBy(const Pool& pool) const {
  const auto offered = [&pool](const std::string& wanted) {
    return std::ranges::any_of(
        pool.labels, [&](const std::string& label) { return EqualIgnoringCase(label, wanted); });
  };
  return pool.scope.Runs(repository) && std::ranges::all_of(labels, offered);
}

void Matcher::AddPool(const std::shared_ptr<Pool>& pool) {
  for (const std::string& label : pool->labels) {
    std::vector<std::shared_ptr<Pool>>& pools = pools_by_label_[Lower(label)];
    if (std::ranges::count(pools, pool) == 0) pools.push_back(pool);
  }
}

void Matcher::RemovePool(const std::shared_ptr<Pool>& pool) {
  for (const std::string& label : pool->labels) std::erase(pools_by_label_[Lower(label)], pool);
}

std::vector<std::shared_ptr<Pool>> Matcher::PoolsFor(const JobSpec& job) const {
  const Demand demand = Demand::Of(job);
  std::vector<std::shared_ptr<Pool>> pools;
  if (demand.labels.empty()) return pools;
  if (const auto found = pools_by_label_.find(demand.labels[0]); found != pools_by_label_.end()) {
    std::ranges::copy_if(found->second, std::back_inserter(pools),
                         [&](const auto& pool) { return demand.IsMetBy(*pool); });
  }
  return pools;
}

void Matcher::AddWaiting(std::int64_t id, const JobSpec& job) {
  if (!job.runs_on.empty()) waiting_[Demand::Of(job)].insert(id);
}

void Matcher::RemoveWaiting(std::int64_t id, const JobSpec& job) {
  const auto alike = waiting_.find(Demand::Of(job));
  if (alike == waiting_.end()) return;
  alike->second.erase(id);
  if (alike->second.empty()) waiting_.erase(alike);
}

std::optional<std::int64_t> Matcher::OldestWaitingFor(const Pool& pool) const {
  std::optional<std::int64_t> oldest;
  if (waiting_.empty()) return oldest;
  for (const std::string& label : pool.labels) {
    // Demands that start with this label are next to each other.
    const Demand first{.labels = {Lower(label)}};
    for (auto alike = waiting_.lower_bound(first);
         alike != waiting_.end() && alike->first.labels[0] == first.labels[0]; ++alike) {
      const std::int64_t id = *alike->second.begin();
      if ((!oldest || id < *oldest) && alike->first.IsMetBy(pool)) oldest = id;
    }
  }
  return oldest;
}

}  // namespace arcsim::github
