#include "sim/findings/diagnosis.h"

#include "sim/findings/checker.h"

namespace arcsim::sim {

struct Diagnosis::Parts {
  const State& state;
  Thresholds thresholds;
  Evidence evidence;
  Lives lives{state, evidence};
  std::vector<std::unique_ptr<Checker>> checkers;
  // The last report, which stands until this time or the next event.
  FindingList findings;
  Time valid_until;

  Inquiry At(Time now) const { return {now, state, evidence, lives, thresholds}; }

  void Observe(Time now, const event::Any& happened) {
    const auto* line = std::get_if<event::LogLine>(&happened);
    if (line != nullptr && line->level != LogLevel::kError) return;
    valid_until = Time::min();
    evidence.Observe(now, happened, state);
    lives.Observe(now, happened);
    const Inquiry known = At(now);
    for (const auto& checker : checkers) checker->Observe(now, happened, known);
  }
};

Diagnosis::Diagnosis(Trace& trace, const State& state, Thresholds thresholds)
    : parts_(new Parts{state, thresholds}),
      subscription_(trace.Subscribe(std::bind_front(&Parts::Observe, parts_.get()))) {
  // Symptoms first, and then what may lie behind them.
  std::array checkers = {MakeJobWaitingChecker(),        MakeStuckFinalizerChecker(),
                         MakeDeadSlotChecker(),          MakeKilledJobChecker(),
                         MakeRestartLoopChecker(),       MakePanicChecker(),
                         MakeForbiddenChecker(),         MakePrunedFieldChecker(),
                         MakeDroppedAnnotationChecker(), MakeLeakedRegistrationChecker()};
  std::ranges::move(checkers, std::back_inserter(parts_->checkers));
}

Diagnosis::~Diagnosis() = default;

std::vector<reports::Finding> Diagnosis::Findings(Time now) const {
  if (now >= parts_->valid_until) {
    const Inquiry inquiry = parts_->At(now);
    parts_->findings = {};
    for (const auto& checker : parts_->checkers) checker->Report(inquiry, parts_->findings);
    parts_->valid_until = inquiry.valid_until();
  }
  return parts_->findings.At(now);
}

}  // namespace arcsim::sim
