#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "reports/finding.h"
#include "sim/findings/coverage.h"
#include "sim/findings/thresholds.h"
#include "sim/history/state.h"

namespace arcsim::sim {

using WantsFinding = std::function<bool(std::string_view id)>;

// Runs every checker over a world's trace. It knows nothing of the controller but what the trace
// shows.
class Diagnosis {
 public:
  // `state` must have subscribed to the trace first.
  Diagnosis(Trace& trace, const State& state, Thresholds thresholds, Coverage coverage = {});
  ~Diagnosis();

  // What is wrong at this moment, with duplicates merged.
  std::vector<reports::Finding> Findings(Time now) const;
  // Only those whose id is wanted. The other checkers are spared their work.
  std::vector<reports::Finding> Findings(Time now, const WantsFinding& wants) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
