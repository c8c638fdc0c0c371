#include <fmt/format.h>

#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

// Adds the expectation to the scenario. The step passes its index to `evaluate`.
Action AddExpectation(const Node& node, ScenarioBuilder& builder,
                      void (StepContext::*evaluate)(std::size_t)) {
  std::vector<Expectation>& expectations = builder.scenario.expectations;
  expectations.push_back(Expectation::Parse(node, builder.saved, builder.step_names));
  for (const auto& [name, path] : expectations.back().save) builder.saved.push_back(name);
  return
      [index = expectations.size() - 1, evaluate](StepContext& context, kube::Client& /*client*/) {
        (context.*evaluate)(index);
        return Status();
      };
}

Action ReadExpect(const Node& node, ScenarioBuilder& builder) {
  return AddExpectation(node, builder, &StepContext::Expect);
}

Action ReadAlways(const Node& node, ScenarioBuilder& builder) {
  if (const auto lasts = node.Find("for")) {
    lasts->Fail("`always` holds to the end, so it takes no `for`; use `expect`");
  }
  return AddExpectation(node, builder, &StepContext::Always);
}

Action ReadUntil(const Node& node, ScenarioBuilder& builder) {
  for (const char* key : {"save", "knownFailure"}) {
    if (const auto entry = node.Find(key)) {
      entry->Fail(
          fmt::format("`until` may end without holding, so it takes no `{}`; use `expect`", key));
    }
  }
  node.Require("within");
  return AddExpectation(node, builder, &StepContext::Until);
}

}  // namespace

std::vector<StepKind> ExpectationSteps() {
  const Json expectation = schema::Ref("expectation");
  return {
      {.verb = "expect", .schema = expectation, .read = ReadExpect, .is_assertion = true},
      {.verb = "always", .schema = expectation, .read = ReadAlways, .is_assertion = true},
      {.verb = "until", .schema = expectation, .read = ReadUntil},
  };
}

}  // namespace arcsim::sim
