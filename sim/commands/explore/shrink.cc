#include "sim/commands/explore/shrink.h"

#include <set>

namespace arcsim::explore {
namespace {

// Removes one fault, or makes it strike once less. Returns whether it could.
bool DropFaults(Trial& trial, const StillFails& still_fails) {
  for (std::ptrdiff_t i = 0; i < std::ssize(trial.plan.faults); ++i) {
    Trial smaller = trial;
    smaller.plan.faults.erase(smaller.plan.faults.begin() + i);
    if (!still_fails(smaller)) {
      smaller = trial;
      Json& fault = smaller.plan.faults[i];
      if (Int(fault, "times") < 2) continue;
      fault["times"] = Int(fault, "times") - 1;
      if (!still_fails(smaller)) continue;
    }
    trial = std::move(smaller);
    return true;
  }
  return false;
}

// Lowers the count of one `jobs` step. With fewer jobs, a fault that skips its first chances may
// never strike, so each count is also tried with lower values of `skip`.
bool DropJobs(Trial& trial, const StillFails& still_fails) {
  constexpr std::int64_t kMaxSkipTried = 4;
  for (std::size_t i = 0; i < trial.script.steps.size(); ++i) {
    const std::int64_t count = Int(trial.script.steps[i], "jobs", "count");
    for (const std::int64_t fewer : std::set<std::int64_t>{1, count / 2, count - 1}) {
      if (fewer < 1 || fewer >= count) continue;
      Trial smaller = trial;
      smaller.script.steps[i]["jobs"]["count"] = fewer;
      for (std::int64_t skip = 0; skip <= kMaxSkipTried + 1; ++skip) {
        if (still_fails(smaller)) {
          trial = std::move(smaller);
          return true;
        }
        smaller.plan = trial.plan;
        for (Json& fault : smaller.plan.faults) {
          if (Int(fault, "skip") > skip) fault["skip"] = skip;
        }
        if (smaller.plan.faults == trial.plan.faults) break;
      }
    }
  }
  return false;
}

}  // namespace

Trial Shrink(Trial trial, const StillFails& still_fails) {
  while (DropFaults(trial, still_fails) || DropJobs(trial, still_fails)) {
  }
  return trial;
}

}  // namespace arcsim::explore
