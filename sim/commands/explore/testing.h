#pragma once

#include "sim/commands/explore/baseline.h"

// Results such as a trial gives, for tests that play no scenario.
namespace arcsim::explore::testing {

inline reports::ScenarioResult FailedAtCheck(reports::Selection selection) {
  return {.verdict = reports::Verdict::kFailed,
          .failures = {
              {.step = std::string(Baseline::kCheck) + selection.subject, .selection = selection}}};
}

inline reports::ScenarioResult FailedWithCount(int expected, int found) {
  return FailedAtCheck({"runners", Json::object(), expected, found});
}

inline reports::ScenarioResult FailedWithFinding(std::vector<reports::Cause> causes,
                                                 reports::Remedy step = {"fix-error"}) {
  reports::ScenarioResult result = FailedAtCheck({"findings", {{"id", "dead-slot"}}, 0, 1});
  result.findings.push_back({.id = "dead-slot",
                             .symptom = {"runner-unavailable", {{"seconds", 600}}},
                             .causes = std::move(causes),
                             .remedy = {std::move(step)}});
  return result;
}

}  // namespace arcsim::explore::testing
