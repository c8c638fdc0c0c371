#include "sim/commands/explore/baseline.h"

#include <fmt/format.h>

#include "controller/names/programs.h"
#include "core/base/text.h"
#include "sim/faults/fault_kinds.h"
#include "sim/findings/finding_table.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::explore {
namespace {

// This is longer than ARC's longest backoff, than the time that GitHub waits for a lost runner, and
// than any finding's threshold.
constexpr std::string_view kRecoveryTime = "40m";

// Faults may make a run late, so an expectation only keeps the steps in their order.
std::optional<Json> AsWait(Json step) {
  const sim::FaultKind* fault = sim::FindFaultKind(At(step, "fault"));
  if (fault != nullptr && fault->required_by_default) step["fault"]["optional"] = true;
  const sim::StepKind& kind = sim::KindOfStep(step);
  if (!kind.is_assertion) return step;
  Json until = Has(step, "expect") ? At(step, "expect") : Json();
  step.erase(kind.verb);
  if (!Has(until, "within") || Has(until, "knownFailure") || Contains(Dump(until), "$saved")) {
    step["wait"] = Has(until, "for") ? At(until, "for") : Json("0s");
    return step["wait"] == "0s" && !Has(step, "name") ? std::nullopt : std::optional(step);
  }
  until.erase("save");
  step["until"] = std::move(until);
  return step;
}

Json::array_t HealAndWait() { return {{{"heal", "all"}}, {{"wait", kRecoveryTime}}}; }

Json CheckStep(const std::string& claim, Json expectation) {
  return {{"name", std::string(Baseline::kCheck) + claim}, {"expect", std::move(expectation)}};
}

}  // namespace

Baseline::Baseline(const Script& script, sim::FileCache& files, const sim::Player& play) {
  const sim::Scenario as_written = script.Load(files);
  result_ = play(as_written, {}).result;
  if (result_.verdict != reports::Verdict::kPassed) return;
  targets_.length = result_.virtual_time;

  Script settled = script;
  std::ranges::copy(HealAndWait(), std::back_inserter(settled.steps));
  std::size_t steps_begun = 0;
  const auto observe = [&](Time now, const event::Any& happened) {
    const auto* milestone = std::get_if<event::Milestone>(&happened);
    if (milestone != nullptr && milestone->kind == "step") ++steps_begun;
    // Calls that the last step caused are still targets, but the idle polls after them are not.
    const bool idle = steps_begun > script.steps.size() &&
                      now > VirtualClock::kEpoch + result_.virtual_time + 1min;
    if (!idle) RecordTarget(happened);
  };
  const auto choose_checks = [&](sim::World& world, const reports::ScenarioResult& end) {
    ChooseChecks(world.state(), end.findings);
  };
  const sim::Outcome outcome =
      play(settled.Load(files), {.observe = observe, .after_steps = choose_checks});
  if (outcome.result.internal_error) result_ = outcome.result;
}

void Baseline::RecordTarget(const event::Any& happened) {
  const auto add = [&](const char* subject, const std::string& pod, Json filter) {
    const Json listener = {{"$regex", fmt::format("{}$", names::kListenerSuffix)}};
    filter["pod"] =
        names::IsListenerPodName(pod) ? listener : Json{{"$regex", "."}, {"$not", listener}};
    const std::int64_t earlier = occurrences_[Dump(filter)]++;
    targets_.points.push_back({subject, std::move(filter), earlier});
  };
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) {
    if (request->pod.empty() || IsOneOf(request->verb, {"get", "list", "watch"})) return;
    add("requests", request->pod,
        {{"verb", request->verb},
         {"resource", request->resource},
         {"subresource", request->subresource}});
  } else if (const auto* call = std::get_if<event::GitHubCall>(&happened)) {
    add("calls", call->pod, {{"operation", call->operation}});
  } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->resource == "pods" && change->before == nullptr) ++targets_.pods;
  } else if (const auto* job = std::get_if<event::Job>(&happened)) {
    targets_.jobs = std::max(targets_.jobs, job->id);
  }
}

void Baseline::ChooseChecks(const sim::State& state,
                            const std::vector<reports::Finding>& findings) {
  for (const sim::FindingKind& kind : sim::FindingKindsBy(&sim::FindingKind::end_check_order)) {
    if (kind.end_check.empty() || std::ranges::count(findings, kind.id, &reports::Finding::id) > 0)
      continue;
    finding_checks_.push_back(
        CheckStep(std::string(kind.end_check), {{"findings", {{"id", kind.id}}}, {"count", 0}}));
  }
  const auto add_count = [&](const std::string& what, const char* subject, const Json& filter,
                             std::size_t count) {
    end_state_checks_.push_back(
        CheckStep(fmt::format("there are as many {} as without faults", what),
                  {{subject, filter}, {"count", count}, {"within", "2m"}}));
  };
  const auto sessions = std::ranges::count_if(
      state.scale_sets(), [](const auto& entry) { return entry.second.session; });
  add_count("sessions", "scaleSets", {{"session", true}}, sessions);
  for (const auto& [kind, plural] : state.custom_kinds())
    add_count(plural, "objects", {{"kind", kind}}, state.Count(kind));
  for (const char* kind : {"Secret", "ServiceAccount", "Role", "RoleBinding"}) {
    add_count(fmt::format("{}s", kind), "objects", {{"kind", kind}}, state.Count(kind));
  }
  // Kubernetes leaves a Deployment's evicted pods where they are.
  const auto live_pods = std::ranges::count_if(state.objects("Pod"), [](const auto& entry) {
    return Text(entry.second.status(), "phase") != "Failed";
  });
  add_count("Pods", "objects", {{"kind", "Pod"}, {"status", {{"phase", {{"$not", "Failed"}}}}}},
            live_pods);
  add_count("runners on GitHub", "runners", Json::object(), state.runners().size());
  add_count("scale sets on GitHub", "scaleSets", Json::object(), state.scale_sets().size());
}

Script Baseline::WithFaults(Script script, const Json::array_t& faults) const {
  Json::array_t steps;
  for (Json fault : faults) {
    if (Has(fault, "timings")) {
      script.settings["timings"].update(At(fault, "timings"));
    } else {
      steps.push_back({{"fault", std::move(fault)}});
    }
  }
  bool tears_down = false;
  for (Json& step : script.steps) {
    // An uninstall would clear away what is stuck, so that is looked for first.
    if (sim::KindOfStep(step).tears_down && !std::exchange(tears_down, true)) {
      for (Json check : finding_checks_) {
        check["expect"]["within"] = kRecoveryTime;
        steps.push_back(std::move(check));
      }
    }
    if (std::optional<Json> wait = AsWait(std::move(step))) steps.push_back(*std::move(wait));
  }
  std::ranges::copy(HealAndWait(), std::back_inserter(steps));
  // If faults delay a job until after the uninstall, it can never start, and that is no bug.
  std::ranges::copy_if(finding_checks_, std::back_inserter(steps), [&](const Json& check) {
    return !tears_down || Text(check, "expect", "findings", "id") != "job-waiting";
  });
  std::ranges::copy(end_state_checks_, std::back_inserter(steps));
  script.steps = std::move(steps);
  return script;
}

}  // namespace arcsim::explore
