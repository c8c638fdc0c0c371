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

}  // namespace arcsim::sim
