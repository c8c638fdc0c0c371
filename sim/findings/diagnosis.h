#pragma once

#include <memory>
#include <vector>

#include "reports/results.h"
#include "sim/findings/thresholds.h"
#include "sim/history/state.h"

namespace arcsim::sim {

// Runs every checker over a world's trace. It knows nothing of the controller but what the trace
// shows.
class Diagnosis {
 public:
  // `state` must have subscribed to the trace first.
  Diagnosis(Trace& trace, const State& state, Thresholds thresholds);
  ~Diagnosis();

  // What is wrong at this moment, with repeats folded into one.
  std::vector<reports::Finding> Findings(Time now) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
