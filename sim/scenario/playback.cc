#include "sim/scenario/playback.h"

#include <fmt/format.h>

#include "sim/history/redact.h"

namespace arcsim::sim {
namespace {

std::string ShowRefusal(const Status& refusal) {
  std::string message = RedactText(refusal.message());
  if (refusal.code() == 0) return message;
  return fmt::format("{} {}: {}", refusal.code(), refusal.reason(), message);
}

}  // namespace

Playback::Playback(Clock& clock, Trace& trace, const Scenario& scenario, bool keep_finding_history)
    : scenario_(scenario),
      latency_(trace),
      errors_(trace),
      model_notes_(trace, scenario.settings.world),
      size_limit_(clock, trace),
      before_state_(keep_finding_history ? trace.Subscribe([](Time, const event::Any&) {})
                                         : nullptr),
      world_(clock, trace, scenario.settings.world),
      diagnosis_(trace, world_.state(), scenario.settings.thresholds),
      began_(clock.Now()) {
  if (keep_finding_history)
    finding_history_.emplace(trace, std::move(before_state_), world_.state(),
                             scenario.settings.thresholds);
}

reports::ScenarioResult Playback::Play() {
  reports::ScenarioResult result = BlankResult(scenario_);
  Guard(result, [this] { PlaySteps(); });
  const Time now = world_.clock().Now();
  result.played = true;
  result.virtual_time = now - began_;
  result.latency = latency_.Summary();
  result.findings = context_ ? context_->Findings() : diagnosis_.Findings(now);
  if (context_) {
    if (finding_history_) result.finding_history = finding_history_->Finish(now, result.findings);
    result.known_failures = context_->known_failures();
    result.notes = scenario_.notes;
    std::ranges::copy(context_->notes(), std::back_inserter(result.notes));
    result.recorded_waits = CompareWaits(context_->replayed_jobs(), world_.state(), now);
    if (result.recorded_waits && result.recorded_waits->AreFarApart())
      result.warnings.push_back({{scenario_.file}, reports::FarApartWarning()});
  }
  model_notes_.CheckTimeLimits(now);
  std::ranges::copy(model_notes_.notes(), std::back_inserter(result.notes));
  return result;
}

void Playback::Guard(reports::ScenarioResult& result, const std::function<void()>& work) {
  try {
    work();
  } catch (const ScenarioFailure& failed) {
    RecordFailure(failed.failure, reports::Verdict::kFailed, result);
  } catch (const SpinError& spin) {
    RecordFailure({.message = spin.what()}, reports::Verdict::kFailed, result);
  } catch (const InputError& error) {
    RecordFailure({.location = error.location(), .message = error.cause()},
                  reports::Verdict::kInvalid, result);
  }
}

void Playback::PlaySteps() {
  if (scenario_.refusal) throw InputError(*scenario_.refusal);
  const Status started = RunToCompletion(world_.clock(), world_.Start());
  if (!started.ok()) throw ScenarioFailure({.message = started.message()});
  began_ = world_.clock().Now();
  if (finding_history_) finding_history_->Begin(began_);
  context_.emplace(scenario_, world_, diagnosis_);
  for (const Step& step : scenario_.steps) {
    step_ = &step;
    world_.trace().Emit(event::Milestone{"step", step.name.empty() ? step.verb : step.name});
    context_->BeginStep(&step - scenario_.steps.data());
    Perform(step);
    world_.clock().Settle();
    if (finding_history_) finding_history_->Note(world_.clock().Now(), context_->Findings());
  }
  step_ = nullptr;
  context_->Finish();
}

void Playback::Perform(const Step& step) {
  kube::Client client = world_.ClientAs(step.as);
  const Status outcome = step.action(*context_, client);
  if (!step.error) {
    if (!outcome.ok())
      throw ScenarioFailure({.message = "it was refused: " + ShowRefusal(outcome)});
    return;
  }
  if (!outcome.ok() && step.error->Matches(kube::ToStatusObject(outcome), context_->saved()))
    return;
  throw ScenarioFailure(
      {.message = outcome.ok() ? "it was not refused" : "it was refused in another way",
       .expected = "an error matching " + Brief(step.error->source()),
       .found = outcome.ok() ? "success" : ShowRefusal(outcome)});
}

// A failure that names no location or step is given those of the current step.
void Playback::RecordFailure(reports::Failure failure, reports::Verdict verdict,
                             reports::ScenarioResult& result) const {
  if (failure.location.file.empty()) {
    failure.location = step_ != nullptr ? step_->location : Location{scenario_.file};
  }
  if (failure.step.empty() && step_ != nullptr) {
    failure.step = step_->name.empty() ? step_->verb : step_->name;
  }
  failure.time = world_.clock().Now() - began_;
  if (verdict == reports::Verdict::kFailed) failure.last_errors = errors_.Lines(began_);
  result.verdict = verdict;
  result.failures.push_back(std::move(failure));
}

}  // namespace arcsim::sim
