#include "sim/findings/diagnosis.h"

#include "sim/findings/checker.h"

namespace arcsim::sim {

Diagnosis::Diagnosis(Trace& trace, const State& /*state*/, Thresholds /*thresholds*/)
    : subscription_(trace.Subscribe([this](Time now, const event::Any& happened) {
        for (const auto& checker : checkers_) checker->Observe(now, happened);
      })) {}

Diagnosis::~Diagnosis() = default;

std::vector<reports::Finding> Diagnosis::Findings(Time now) const {
  std::vector<reports::Finding> findings;
  for (const auto& checker : checkers_) checker->Report(now, findings);
  return findings;
}

}  // namespace arcsim::sim
