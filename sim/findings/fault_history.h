#pragma once

#include <map>
#include <string>
#include <utility>

#include "reports/finding.h"
#include "sim/history/state.h"

namespace arcsim::sim {

// What a scenario's faults have struck, so that a finding can name the fault that began it.
class FaultHistory {
 public:
  // `state` already includes the event.
  void Observe(const event::Any& happened, const State& state);

  // Adds to the finding's origin a fault that struck the object of its earliest cause, and that is
  // of a kind to bring that cause about.
  void AddFaultToOrigin(reports::Finding& finding) const;

 private:
  // By the fault's kind and by each object that a cause could blame, which is "" if it struck no
  // pod.
  std::map<std::pair<std::string, std::string>, reports::Cause> strikes_;
};

}  // namespace arcsim::sim
