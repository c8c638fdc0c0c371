#include "sim/faults/fault_kinds.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

Action ReadFault(const Node& node, ScenarioBuilder& builder) {
  Fault fault = Fault::Parse(node, builder.saved);
  if (fault.name.empty()) fault.name = builder.step_names.back();
  if (!fault.name.empty()) builder.fault_names.push_back(fault.name);
  return [fault = std::move(fault)](StepContext& context, kube::Client& /*client*/) {
    Fault timed = fault;
    if (fault.lasts) timed.lasts = context.ShortenPause(*fault.lasts);
    context.faults().Inject(timed);
    return Status();
  };
}

Action ReadHeal(const Node& node, ScenarioBuilder& builder) {
  Strings names = builder.fault_names;
  names.emplace_back("all");
  return [name = node.ToChoice(names, "fault")](StepContext& context, kube::Client& /*client*/) {
    context.faults().Heal(name);
    return Status();
  };
}

}  // namespace

std::vector<StepKind> FaultSteps() {
  return {
      {.verb = "fault", .schema = FaultSchema(), .read = ReadFault},
      {.verb = "heal",
       .schema = schema::Described(schema::Ref("text"), "A fault's name, or all."),
       .read = ReadHeal},
  };
}

}  // namespace arcsim::sim
