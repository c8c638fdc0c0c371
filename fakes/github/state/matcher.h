#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fakes/github/job_spec.h"
#include "fakes/github/state/pool.h"

namespace arcsim::github {

// Which pools can run which jobs: a pool must have every label of the job, whatever their case,
// and its scope must hold the job's repository. It also keeps the jobs that wait for a pool,
// grouped by what they ask for, so that lookups do not slow down as more jobs wait.
class Matcher {
 public:
  // May be called again for a pool that has gained labels.
  void AddPool(const std::shared_ptr<Pool>& pool);
  void RemovePool(const std::shared_ptr<Pool>& pool);
  // Oldest first.
  std::vector<std::shared_ptr<Pool>> PoolsFor(const JobSpec& job) const;

  void AddWaiting(std::int64_t id, const JobSpec& job);
  void RemoveWaiting(std::int64_t id, const JobSpec& job);
  std::optional<std::int64_t> OldestWaitingFor(const Pool& pool) const;

 private:
  // In lower case, with the labels sorted.
  struct Demand {
    static Demand Of(const JobSpec& job);
    bool IsMetBy(const Pool& pool) const;
    auto operator<=>(const Demand&) const = default;

    Strings labels;
    std::string repository;
  };

  std::map<std::string, std::vector<std::shared_ptr<Pool>>> pools_by_label_;
  std::map<Demand, std::set<std::int64_t>> waiting_;
};

}  // namespace arcsim::github
