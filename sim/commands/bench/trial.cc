#include "sim/commands/bench/trial.h"

#include "sim/commands/bench/meter.h"
#include "sim/scenario/step_context.h"

namespace arcsim::sim {

Outcome RunTrial(Scenario scenario, const TrialOptions& options, reports::BenchRun& measured) {
  std::optional<BenchMeter> meter;
  return PlayUntilJobsEnd(
      std::move(scenario), options.run,
      {.begin = [&](StepContext& context) { meter.emplace(context.world(), options.warm_up); },
       .end = [&](StepContext& context) { measured = meter->Read(context.replayed_jobs()); }});
}

}  // namespace arcsim::sim
