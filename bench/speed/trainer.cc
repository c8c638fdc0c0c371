#include <cstdio>

#include "reports/terminal.h"
#include "sim/scenario/simulate.h"
#include "sim/scenario/suite.h"

// Plays the scenarios at the given paths, for the sake of the profile that this records. A verdict
// does not matter, since a change that breaks a scenario must still be able to build.
int main(int argc, char** argv) {
  namespace sim = arcsim::sim;
  bool keep_digest = false;
  for (const sim::Entry& entry : sim::LoadSuite({argv + 1, argv + argc}, {}, {})) {
    const auto* scenario = std::get_if<sim::Scenario>(&entry);
    const arcsim::reports::ScenarioResult result =
        scenario != nullptr ? sim::Simulate(*scenario, {.keep_digest = keep_digest}).result
                            : std::get<arcsim::reports::ScenarioResult>(entry);
    if (result.verdict != arcsim::reports::Verdict::kPassed)
      std::fputs(arcsim::reports::ShowResult(result, false).c_str(), stderr);
    keep_digest = !keep_digest;
  }
}
