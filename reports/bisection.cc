#include "reports/bisection.h"

#include <algorithm>

namespace arcsim::reports {

bool EndAtSameStep(const ScenarioResult& a, const ScenarioResult& b) {
  if (a.verdict != b.verdict || a.verdict == Verdict::kPassed) return false;
  const Failure& one = a.failures.at(0);
  const Failure& other = b.failures.at(0);
  return one.location.line == other.location.line && one.step == other.step;
}

const ScenarioResult* ReleaseRuns::DecidingRun() const {
  auto run = std::ranges::find_if(runs, &ScenarioResult::internal_error);
  for (const auto verdict : {reports::Verdict::kInvalid, reports::Verdict::kFailed}) {
    if (run == runs.end()) run = std::ranges::find(runs, verdict, &ScenarioResult::verdict);
  }
  return run == runs.end() ? nullptr : &*run;
}

ReleaseVerdict ReleaseRuns::Verdict() const {
  const ScenarioResult* deciding = DecidingRun();
  if (deciding == nullptr) return ReleaseVerdict::kPassed;
  if (deciding->internal_error) return ReleaseVerdict::kInternalError;
  if (deciding->verdict == reports::Verdict::kInvalid) return ReleaseVerdict::kInvalid;
  return std::ranges::count(runs, reports::Verdict::kPassed, &ScenarioResult::verdict) == 0
             ? ReleaseVerdict::kFailed
             : ReleaseVerdict::kDependsOnSeed;
}

bool ReleaseRuns::IsJudged() const {
  return Verdict() != ReleaseVerdict::kInvalid && Verdict() != ReleaseVerdict::kInternalError;
}

}  // namespace arcsim::reports
