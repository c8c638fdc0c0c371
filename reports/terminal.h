#pragma once

#include <string>
#include <vector>

#include "reports/suite_results.h"

// Text for people. Each function gives whole lines.
namespace arcsim::reports {

// Whether the file descriptor is a terminal, and NO_COLOR does not forbid colour.
bool WantsColour(int descriptor);

// A scenario's line and, if it did not pass, why not.
std::string ShowResult(const ScenarioResult& result, bool colour);
std::string ShowFailure(const Failure& failure);
std::string ShowFindings(const std::vector<Finding>& findings);
// Which real binaries and charts ran. It is empty if none did.
std::string ShowRealParts(const RealParts& real);

// Its known failures and notes.
std::string ShowRemarks(const ScenarioResult& result);

// A row for each scenario and variant, and a column for each release.
std::string ShowReleaseTable(const std::vector<ScenarioResult>& results, const Strings& releases,
                             bool colour);

// The counts, as in "12 passed, 1 failed".
std::string ShowSummary(const SuiteResults& suite);

}  // namespace arcsim::reports
