#include "sim/scenario/steps/steps.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/scenario/step_context.h"

namespace arcsim::sim {
namespace {

Action ReadWait(const Node& node, Reading& /*reading*/) {
  return [duration = node.ToDuration()](StepContext& context, kube::Client& /*client*/) {
    context.Wait(duration);
    return Status();
  };
}

Action ReadFault(const Node& node, Reading& reading) {
  Fault fault = Fault::Parse(node, reading.saved);
  if (fault.name.empty()) fault.name = reading.step_names.back();
  if (!fault.name.empty()) reading.fault_names.push_back(fault.name);
  return [fault = std::move(fault)](StepContext& context, kube::Client& /*client*/) {
    Fault timed = fault;
    if (fault.lasts) timed.lasts = context.Shortened(*fault.lasts);
    context.faults().Inject(timed);
    return Status();
  };
}

Action ReadHeal(const Node& node, Reading& reading) {
  Strings names = reading.fault_names;
  names.emplace_back("all");
  return [name = node.ToChoice(names, "fault")](StepContext& context, kube::Client& /*client*/) {
    context.faults().Heal(name);
    return Status();
  };
}

Action ReadExpectation(const Node& node, Reading& reading) {
  const bool always = node.key() == "always";
  const bool only_waits = node.key() == "until";
  for (const char* key : {"save", "knownFailure"}) {
    if (const auto entry = node.Find(key); entry && only_waits) {
      entry->Fail(
          fmt::format("`until` may end without holding, so it takes no `{}`; use `expect`", key));
    }
  }
  if (only_waits) node.Require("within");
  if (const auto lasts = node.Find("for"); lasts && always) {
    lasts->Fail("`always` holds to the end, so it takes no `for`; use `expect`");
  }
  std::vector<Expectation>& expectations = reading.scenario.expectations;
  expectations.push_back(Expectation::Parse(node, reading.saved, reading.step_names));
  for (const auto& [name, path] : expectations.back().save) reading.saved.push_back(name);
  return [index = expectations.size() - 1, judge = always       ? &StepContext::Always
                                                   : only_waits ? &StepContext::Until
                                                                : &StepContext::Expect](
             StepContext& context, kube::Client& /*client*/) {
    (context.*judge)(index);
    return Status();
  };
}

struct Verb {
  std::string name;
  Action (*read)(const Node&, Reading&);
  bool makes_requests = false;
};

const std::vector<Verb>& Verbs() {
  static const std::vector<Verb> verbs = {{"install", ReadInstall, true},
                                          {"upgrade", ReadUpgrade, true},
                                          {"uninstall", ReadUninstall, true},
                                          {"apply", ReadApply, true},
                                          {"patch", ReadPatch, true},
                                          {"delete", ReadDelete, true},
                                          {"revoke", ReadRevoke, true},
                                          {"grant", ReadGrant, true},
                                          {"jobs", ReadJobs},
                                          {"cancel", ReadCancel},
                                          {"wait", ReadWait},
                                          {"fault", ReadFault},
                                          {"heal", ReadHeal},
                                          {"expect", ReadExpectation},
                                          {"always", ReadExpectation},
                                          {"until", ReadExpectation}};
  return verbs;
}

}  // namespace

std::filesystem::path Reading::PathOf(const Node& node) const {
  const std::filesystem::path folder = std::filesystem::path(scenario.file).parent_path();
  std::filesystem::path path = folder / node.ToText();
  std::error_code unknown;
  if (!std::filesystem::exists(path, unknown)) {
    node.Fail(
        fmt::format("there is no {} (paths are relative to the scenario's file)", path.string()));
  }
  return path;
}

std::size_t ReadLimit(const Node& node) {
  constexpr std::int64_t kNoLimit = 1'000'000'000;
  const std::optional<Node> limit = node.Find("limit");
  return limit ? limit->ToInt(1, kNoLimit) : kNoLimit;
}

void ReadStep(const Node& node, Reading& reading) {
  Strings verb_names;
  for (const Verb& verb : Verbs()) verb_names.push_back(verb.name);
  Strings keys = verb_names;
  keys.insert(keys.end(), {"name", "only", "as", "error"});
  node.AllowOnly(keys);
  const Node body = node.RequireOneOf(verb_names);
  const Verb& verb = *std::ranges::find(Verbs(), body.key(), &Verb::name);

  Step step{.location = body.location(),
            .name = node.TextOr("name"),
            .verb = verb.name,
            .as = node.TextOr("as")};
  for (const char* key : {"as", "error"}) {
    if (const auto entry = node.Find(key); entry && !verb.makes_requests) {
      entry->Fail(fmt::format("`{}` is for steps that make API requests, and `{}` makes none", key,
                              verb.name));
    }
  }
  if (const auto error = node.Find("error")) {
    const Shape status = Shape::Of(types::Named("meta.v1.Status"));
    step.error = Pattern::Parse(*error, status, reading.saved);
  }
  reading.step_names.push_back(step.name);
  step.action = verb.read(body, reading);
  reading.scenario.steps.push_back(std::move(step));
}

}  // namespace arcsim::sim
