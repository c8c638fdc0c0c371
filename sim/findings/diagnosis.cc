#include "sim/findings/diagnosis.h"

#include "sim/findings/checker.h"

namespace arcsim::sim {

struct Diagnosis::Parts {
  const State& state;
  Thresholds thresholds;
  Evidence evidence;
  std::vector<std::unique_ptr<Checker>> checkers;
};

Diagnosis::Diagnosis(Trace& trace, const State& state, Thresholds thresholds)
    : parts_(std::make_unique<Parts>(Parts{state, thresholds})),
      subscription_(trace.Subscribe([this](Time now, const event::Any& happened) {
        parts_->evidence.Observe(now, happened);
        for (const auto& checker : parts_->checkers) checker->Observe(now, happened, parts_->state);
      })) {
  // Symptoms first, and then what may lie behind them.
  std::array checkers = {MakeJobWaitingChecker(),   MakeStuckFinalizerChecker(),
                         MakeDeadSlotChecker(),     MakeKilledJobChecker(),
                         MakeRestartLoopChecker(thresholds), MakePanicChecker(),
                         MakeForbiddenChecker(),    MakePrunedFieldChecker(),
                         MakeDroppedAnnotationChecker(), MakeLeakedRegistrationChecker()};
  std::ranges::move(checkers, std::back_inserter(parts_->checkers));
}

Diagnosis::~Diagnosis() = default;

std::vector<reports::Finding> Diagnosis::Findings(Time now) const {
  const Inquiry inquiry(now, parts_->state, parts_->evidence, parts_->thresholds);
  FindingList findings;
  for (const auto& checker : parts_->checkers) checker->Report(inquiry, findings);
  return findings.Take();
}

}  // namespace arcsim::sim
