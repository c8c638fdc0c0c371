#pragma once

#include <string>

#include <gtest/gtest.h>

#include "reports/terminal.h"
#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"

// For tests that are best written as a scenario.
namespace arcsim::sim::testing {

// The first variant of a scenario that is written in place. Throws InputError.
inline Scenario ScenarioOf(const std::string& yaml) {
  FileCache files;
  return LoadScenario(ParseScenarioText(yaml, "test.yaml"), {}, files).front();
}

inline reports::ScenarioResult Play(const std::string& yaml) {
  return Simulate(ScenarioOf(yaml)).result;
}

inline ::testing::AssertionResult Passes(const std::string& yaml) {
  const reports::ScenarioResult result = Play(yaml);
  if (result.verdict == reports::Verdict::kPassed) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << reports::ShowResult(result, false);
}

}  // namespace arcsim::sim::testing
