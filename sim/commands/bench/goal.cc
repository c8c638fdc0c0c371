#include "sim/commands/bench/goal.h"

#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/bench/sweep_runs.h"

namespace arcsim::sim {
namespace {

reports::Objective ReadObjective(const std::string& text) {
  const std::size_t colon = text.rfind(':', text.find('='));
  const std::string limit = colon == std::string::npos ? text : text.substr(colon + 1);
  const auto* figure = std::ranges::find_if(reports::kWaitFigures, [&](const auto& info) {
    return !info.unit.empty() && limit.starts_with(fmt::format("{}=", info.key));
  });
  if (figure == reports::kWaitFigures.end() || colon == 0) {
    throw InputError(
        "--slo needs p50, p95, p99 or max and a limit, as in p95=30s, linux:p95=30s or "
        "'*:p95=30s', not " +
        Quote(text));
  }
  return {figure->member, ReadDurationFlag("--slo", limit.substr(figure->key.size() + 1)),
          colon == std::string::npos ? "" : text.substr(0, colon)};
}

// Says which nodes lack what `has` asks for, or else is empty.
std::string FindNodesWithout(const SweepPlan& plan, bool (*has)(const cluster::NodeGroup&)) {
  for (const SweepPlan::Point& point : plan.points) {
    const Scenario& scenario = point.scenario;
    const std::string where = scenario.variant.empty() ? "" : " of " + Quote(scenario.variant);
    const std::vector<cluster::NodeGroup>& groups = scenario.settings.world.cluster.nodes;
    if (groups.empty()) return "the default node" + where;
    for (const cluster::NodeGroup& group : groups) {
      if (group.max > 0 && !has(group)) return "the group " + Quote(group.name) + where;
    }
  }
  return "";
}

}  // namespace

Duration ReadDurationFlag(std::string_view flag, std::string_view text) {
  const std::optional<Duration> duration = ParseDuration(text);
  if (duration && *duration <= kLongestRun) return *duration;
  throw InputError(fmt::format("{} needs a duration such as 30s or 10m, up to {}, not {}", flag,
                               FormatDuration(kLongestRun), Quote(text)));
}

std::vector<reports::Objective> ReadObjectives(const Strings& flags) {
  std::vector<reports::Objective> objectives;
  for (const std::string& flag : flags) {
    std::ranges::transform(flag.empty() ? Strings{flag} : Split(flag, ','),
                           std::back_inserter(objectives), ReadObjective);
  }
  return objectives;
}

void ResolveScaleSets(std::vector<reports::Objective>& objectives, const SweepPlan& plan) {
  StringMap by_install;
  std::set<std::string> names;
  bool may_have_others = false;
  for (const SweepPlan::Point& point : plan.points) {
    may_have_others = may_have_others || !point.scenario.legacy_chart.empty() ||
                      std::ranges::count(point.scenario.steps, "apply", &Step::verb) > 0;
    for (const Json& install : point.scenario.helm_inputs) {
      if (!Has(install, "values", "githubConfigUrl")) continue;
      const std::string& own = Text(install, "values", "runnerScaleSetName");
      names.insert(by_install[Text(install, "name")] = own.empty() ? Text(install, "name") : own);
    }
  }
  for (reports::Objective& objective : objectives) {
    if (!objective.NamesScaleSet() || names.contains(objective.scale_set)) continue;
    if (by_install.contains(objective.scale_set)) {
      objective.scale_set = by_install.at(objective.scale_set);
    } else if (!may_have_others) {
      reports::RefuseScaleSet(objective.scale_set, names);
    }
  }
}

double reports::Figures::* ReadCost(const std::string& flag, const SweepPlan& plan) {
  const std::string unpriced = FindNodesWithout(
      plan, [](const cluster::NodeGroup& group) { return group.price.has_value(); });
  const std::string unsized =
      FindNodesWithout(plan, [](const cluster::NodeGroup& group) { return !group.cpu.empty(); });
  if (flag.empty())
    return unpriced.empty() ? &reports::Figures::price : &reports::Figures::idle_runner_hours;
  if (flag == "idle") return &reports::Figures::idle_runner_hours;
  if (flag == "nodes") return &reports::Figures::node_hours;
  if (!IsOneOf(flag, {"cpu", "price"}))
    throw InputError("--cost must be price, cpu, idle or nodes, not " + Quote(flag));
  if (const std::string& lacking = flag == "cpu" ? unsized : unpriced; !lacking.empty()) {
    throw InputError({plan.points.front().scenario.file},
                     fmt::format("--cost {0} needs a `{0}` in every group of `cluster.nodes`, and "
                                 "{1} has none",
                                 flag, lacking));
  }
  return flag == "cpu" ? &reports::Figures::cpu_hours : &reports::Figures::price;
}

}  // namespace arcsim::sim
