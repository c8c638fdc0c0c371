#include "sim/scenario/steps/steps.h"

#include <fmt/format.h>

#include "core/base/check.h"

namespace arcsim::sim {
namespace {

// The keys that a step may have beside its verb.
Keys CommonStepKeys() {
  return {{"name", schema::Ref("text")},
          {"only", schema::Described(schema::Ref("texts"), "The variants that it runs in.")},
          {"as", schema::Described(schema::Ref("text"), "The user to act as.")},
          {"error", schema::Described(schema::Type("object"),
                                      "A pattern that the step's refusal must match.")}};
}

}  // namespace

const std::vector<StepKind>& StepKinds() {
  static const std::vector<StepKind> kinds = [] {
    std::vector<StepKind> all;
    for (const auto list : {ChartSteps, ObjectSteps, RoleSteps, JobSteps, WaitSteps, FaultSteps,
                            ExpectationSteps, NodeSteps}) {
      std::ranges::move(list(), std::back_inserter(all));
    }
    return all;
  }();
  return kinds;
}

const StepKind& KindOfStep(const Json& step) {
  const auto found = std::ranges::find_if(
      StepKinds(), [&](const StepKind& kind) { return step.contains(kind.verb); });
  ARCSIM_CHECK(found != StepKinds().end());
  return *found;
}

Json StepSchema() {
  Keys keys = CommonStepKeys();
  for (const StepKind& kind : StepKinds()) {
    keys.push_back({kind.verb, kind.keys.empty() ? kind.schema : schema::Map(kind.keys)});
  }
  return schema::Map(keys);
}

std::filesystem::path ScenarioBuilder::PathOf(const Node& node) const {
  const std::filesystem::path folder = std::filesystem::path(scenario.file).parent_path();
  std::filesystem::path path = folder / node.ToText();
  std::error_code unknown;
  if (!std::filesystem::exists(path, unknown)) {
    node.Fail(
        fmt::format("there is no {} (paths are relative to the scenario's file)", path.string()));
  }
  files.NoteInput(path);
  return path;
}

Key LimitKey() { return {"limit", schema::IntegerFrom(1)}; }

std::size_t ReadLimit(const Node& node) {
  constexpr std::int64_t kNoLimit = 1'000'000'000;
  const std::optional<Node> limit = node.Find("limit");
  return limit ? limit->ToInt(1, kNoLimit) : kNoLimit;
}

void ReadStep(const Node& node, ScenarioBuilder& builder) {
  Strings verbs;
  for (const StepKind& kind : StepKinds()) verbs.push_back(kind.verb);
  Strings keys = verbs;
  std::ranges::move(NamesOf(CommonStepKeys()), std::back_inserter(keys));
  node.AllowOnly(keys);
  const Node value = node.RequireOneOf(verbs);
  const StepKind& kind = KindOfStep(node.json());

  Step step{.location = value.location(),
            .name = node.TextOr("name"),
            .verb = kind.verb,
            .is_assertion = kind.is_assertion,
            .as = node.TextOr("as")};
  for (const char* key : {"as", "error"}) {
    if (const auto entry = node.Find(key); entry && !kind.makes_requests) {
      entry->Fail(fmt::format("`{}` is for steps that make API requests, and `{}` makes none", key,
                              kind.verb));
    }
  }
  if (const auto error = node.Find("error")) {
    const Shape status = Shape::Of(types::Named("meta.v1.Status"));
    step.error = Pattern::Parse(*error, status, builder.saved);
  }
  builder.step_names.push_back(step.name);
  if (!kind.keys.empty()) value.AllowOnly(NamesOf(kind.keys));
  step.action = kind.read(value, builder);
  builder.scenario.steps.push_back(std::move(step));
}

}  // namespace arcsim::sim
