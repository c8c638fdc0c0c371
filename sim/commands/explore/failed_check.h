#pragma once

#include <optional>

#include "reports/results.h"

namespace arcsim::explore {

// Failures with equal signatures are taken to have one cause. A signature is made of codes and of
// evidence, without the names and numbers that differ from run to run.
using Signature = Strings;

// The end check that a trial failed.
struct FailedCheck {
  reports::Failure failure;
  // The finding that broke the check, if it is a check for findings.
  std::optional<reports::Finding> finding;
  Signature signature;
};

// Nothing if the trial passed, or if a fault only kept one of the script's own steps from being
// done.
std::optional<FailedCheck> FailedCheckOf(const reports::ScenarioResult& result);

}  // namespace arcsim::explore
