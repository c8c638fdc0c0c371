#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "reports/results.h"
#include "sim/findings/diagnosis.h"

namespace arcsim::sim {

// Samples a run's findings, to keep when each was first and last seen. It sets no timer and has a
// Diagnosis of its own, so it cannot change the run.
class FindingHistory {
 public:
  // It takes over `before_state`, which subscribed before `state` did. So it is told of each event
  // before the state changes, and can still sample the time since the previous event.
  FindingHistory(Trace& trace, Trace::Subscription before_state, const State& state,
                 Thresholds thresholds);
  FindingHistory(const FindingHistory&) = delete;
  FindingHistory& operator=(const FindingHistory&) = delete;

  // Sampling, and the times of the result, begin now.
  void Begin(Time now) { began_ = next_sample_ = now; }
  // Adds a sample that the caller took at present.
  void Note(Time now, const std::vector<reports::Finding>& findings);
  // The same for the last sample. Call it once.
  std::vector<reports::SeenFinding> Finish(Time now, const std::vector<reports::Finding>& findings);

 private:
  void SampleBefore(Time now);
  void Record(Time time, const std::vector<reports::Finding>& findings);

  const State& state_;
  Diagnosis diagnosis_;
  Time began_;
  Time next_sample_ = Time::max();
  std::vector<reports::SeenFinding> seen_;
  struct Place {
    std::size_t index;  // In `seen_`.
    // For how long it has had each chain of causes, and the one that `seen_` has.
    std::map<Strings, Duration> held_for;
    Strings longest;
  };
  // By id and object.
  std::map<std::pair<std::string, std::string>, Place> places_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
