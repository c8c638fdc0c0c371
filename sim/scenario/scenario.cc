#include "sim/scenario/scenario.h"

namespace arcsim::sim {

bool Scenario::CanFail() const {
  return std::ranges::any_of(steps,
                             [](const Step& step) { return step.is_assertion || step.error; });
}

reports::ScenarioResult BlankResult(const Scenario& scenario) {
  return {.file = scenario.file,
          .name = scenario.settings.name,
          .variant = scenario.variant,
          .arc = scenario.settings.arc,
          .seed = scenario.settings.world.seed,
          .legacy_chart = scenario.legacy_chart};
}

reports::ScenarioResult InvalidResult(const Scenario& scenario, const InputError& error) {
  reports::ScenarioResult result = BlankResult(scenario);
  result.verdict = reports::Verdict::kInvalid;
  result.failures.push_back({.location = error.location(), .message = error.cause()});
  return result;
}

reports::ScenarioResult CannotFailResult(const Scenario& scenario) {
  const Location end =
      scenario.steps.empty() ? Location{scenario.file, 1} : scenario.steps.back().location;
  return InvalidResult(scenario,
                       {end, "this scenario cannot fail: it has no `expect`, `always` or `error`"});
}

}  // namespace arcsim::sim
