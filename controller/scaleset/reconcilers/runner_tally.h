#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "controller/scaleset/views/views.h"
#include "core/base/text_index.h"

namespace arcsim::scaleset {

enum class RunnerState { kPending, kRunning, kFinished, kFailed, kOutdated, kDeleting };

// The runners of one runner set, sorted by state. It is kept up to date change by change, so that a
// reconcile need not look at every runner.
class RunnerTally {
 public:
  explicit RunnerTally(bool busy_by_job_id) : busy_by_job_id_(busy_by_job_id) {}

  void Add(const Runner& runner);
  // `runner` and `before` must be the version that was added.
  void Remove(const Runner& runner);
  void Replace(const Runner& before, const Runner& after);

  bool empty() const { return patch_ids_.empty(); }
  std::int64_t Count(RunnerState state) const;
  // Failed runners count towards the total, and so hold their slots.
  RunnerCounts counts() const;
  // The highest on any runner, or 0.
  std::int64_t latest_patch_id() const;

  // The runners in these states, in that order, and oldest first within each.
  std::vector<Runner> In(std::initializer_list<RunnerState> states) const;
  // Those that are registered and have no job: pending, then running, and oldest first.
  std::vector<Runner> Idle() const;

 private:
  // By creation time and then name.
  using Runners = std::map<std::pair<Time, SharedText>, Runner>;
  struct Group {
    Runners all;
    Runners idle;
  };

  const Group& GroupOf(RunnerState state) const { return groups_[static_cast<std::size_t>(state)]; }
  Group& GroupOf(const Runner& runner);
  bool IsIdle(const Runner& runner) const;

  bool busy_by_job_id_;
  std::array<Group, static_cast<std::size_t>(RunnerState::kDeleting) + 1> groups_;
  // How many runners have each patch id.
  std::map<std::int64_t, int> patch_ids_;
};

}  // namespace arcsim::scaleset
