#pragma once

#include <optional>

#include "reports/results.h"
#include "sim/history/latency.h"
#include "sim/scenario/finding_history.h"
#include "sim/scenario/model_notes.h"
#include "sim/scenario/recent_errors.h"
#include "sim/scenario/size_limit.h"
#include "sim/scenario/step_context.h"

namespace arcsim::sim {

// One playing of a scenario, in a world of its own that lasts as long as this does.
class Playback {
 public:
  // The arguments outlive it. `trace` is new, and may already have observers.
  Playback(Clock& clock, Trace& trace, const Scenario& scenario, bool keep_finding_history = false);

  // Call it once. Failures and bad input are in the result, which has no wall time or digest.
  reports::ScenarioResult Play();

  // Does `work`, and turns a failure, a spin or bad input that it throws into `result`'s verdict.
  void Guard(reports::ScenarioResult& result, const std::function<void()>& work);

  World& world() { return world_; }
  ModelNotes& model_notes() { return model_notes_; }

 private:
  void PlaySteps();
  void Perform(const Step& step);
  void RecordFailure(reports::Failure failure, reports::Verdict verdict,
                     reports::ScenarioResult& result) const;

  const Scenario& scenario_;
  LatencyMeter latency_;
  RecentErrors errors_;
  ModelNotes model_notes_;
  SizeLimit size_limit_;
  // A place among the observers before the world's state, for `finding_history_` to take.
  Trace::Subscription before_state_;
  World world_;
  Diagnosis diagnosis_;
  std::optional<FindingHistory> finding_history_;
  Time began_;
  std::optional<StepContext> context_;
  const Step* step_ = nullptr;
};

}  // namespace arcsim::sim
