#include "sim/commands/explore/trial.h"

#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/scenario/simulate.h"

namespace arcsim::explore {
namespace {

// The end of a chain of causes is what failures share; how it shows differs from run to run.
std::string RootOf(std::string explanation) {
  static const RE2 nearer_causes("^.*?: (.*, because )?");
  static const RE2 names_and_numbers(R"("[^"]*"|[\w.:/"-]*[\d/][\w.:/"-]*|[\w-]+-\w{5}\b|\(\w+\))");
  RE2::Replace(&explanation, nearer_causes, "");
  RE2::GlobalReplace(&explanation, names_and_numbers, "_");
  return explanation;
}

}  // namespace

std::optional<Symptom> SymptomOf(const reports::ScenarioResult& result) {
  if (result.verdict != reports::Verdict::kFailed) return std::nullopt;
  const reports::Failure& failure = result.failures.front();
  if (!failure.step.starts_with(Baseline::kCheck)) return std::nullopt;
  Symptom symptom{.claim = failure.step};
  const auto finding = std::ranges::find_if(result.findings, [&](const reports::Finding& found) {
    return Contains(failure.expected, found.id);
  });
  if (finding != result.findings.end()) {
    symptom.explanation = finding->object + ": " + finding->message;
    symptom.cause = finding->id + RootOf(finding->message);
  } else {
    symptom.explanation = "Expected " + failure.expected + ", and found " + failure.found + ".";
    const bool more = ParseInt(failure.found) > ParseInt(Split(failure.expected, ' ').front());
    symptom.cause = failure.step + (more ? ": more" : ": fewer");
  }
  return symptom;
}

Script Lab::ScriptOf(const Trial& trial) const {
  Script script = baseline_.WithFaults(trial.script, trial.plan.faults);
  script.settings["seed"] = trial.plan.seed;
  return script;
}

reports::ScenarioResult Lab::Play(const Trial& trial) {
  std::unique_lock lock(loading_);
  const sim::Scenario scenario = ScriptOf(trial).Load(files_);
  lock.unlock();
  return sim::Simulate(scenario).result;
}

bool Lab::FailsWith(const Trial& trial, const std::string& cause) {
  const std::optional<Symptom> symptom = SymptomOf(Play(trial));
  return symptom && symptom->cause == cause;
}

Trial Lab::Shrink(Trial trial, const std::string& cause) {
  while (DropFaults(trial, cause) || DropJobs(trial, cause)) {
  }
  return trial;
}

bool Lab::DropFaults(Trial& trial, const std::string& cause) {
  for (std::ptrdiff_t i = 0; i < std::ssize(trial.plan.faults); ++i) {
    Trial smaller = trial;
    smaller.plan.faults.erase(smaller.plan.faults.begin() + i);
    if (!FailsWith(smaller, cause)) {
      smaller = trial;
      Json& fault = smaller.plan.faults[i];
      if (Int(fault, "times") < 2) continue;
      fault["times"] = Int(fault, "times") - 1;
      if (!FailsWith(smaller, cause)) continue;
    }
    trial = std::move(smaller);
    return true;
  }
  return false;
}

// With fewer jobs a fault has fewer chances to skip, so each size is also tried with earlier
// strikes.
bool Lab::DropJobs(Trial& trial, const std::string& cause) {
  constexpr std::int64_t kEarlierStrikes = 4;
  for (std::size_t i = 0; i < trial.script.steps.size(); ++i) {
    const std::int64_t count = Int(trial.script.steps[i], "jobs", "count");
    for (const std::int64_t fewer : std::set<std::int64_t>{1, count / 2, count - 1}) {
      if (fewer < 1 || fewer >= count) continue;
      Trial smaller = trial;
      smaller.script.steps[i]["jobs"]["count"] = fewer;
      for (std::int64_t skip = 0; skip <= kEarlierStrikes + 1; ++skip) {
        if (FailsWith(smaller, cause)) {
          trial = std::move(smaller);
          return true;
        }
        smaller.plan = trial.plan;
        for (Json& fault : smaller.plan.faults) {
          if (Int(fault, "skip") > skip) fault["skip"] = skip;
        }
        if (smaller.plan.faults == trial.plan.faults) break;
      }
    }
  }
  return false;
}

}  // namespace arcsim::explore
