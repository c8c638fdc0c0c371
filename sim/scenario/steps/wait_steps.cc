#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

Action ReadWait(const Node& node, ScenarioBuilder& /*builder*/) {
  return [duration = node.ToDuration()](StepContext& context, kube::Client& /*client*/) {
    context.Wait(duration);
    return Status();
  };
}

}  // namespace

std::vector<StepKind> WaitSteps() {
  return {{.verb = "wait", .schema = schema::Ref("duration"), .read = ReadWait}};
}

}  // namespace arcsim::sim
