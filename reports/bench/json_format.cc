#include <span>

#include "reports/bench/formats.h"
#include "reports/bench/warnings.h"
#include "reports/bench/wording.h"
#include "reports/json_report.h"

namespace arcsim::reports {
namespace {

constexpr int kBenchFormat = 1;

// JSON has no infinity or NaN, and the writer gives null for them.
Json EstimateJson(const Estimate& estimate) {
  return {{"mean", estimate.mean}, {"ci95", estimate.margin ? Json(*estimate.margin) : Json()}};
}

Json NumbersJson(std::span<const double> numbers) {
  return Json::array_t(numbers.begin(), numbers.end());
}

// Adds `simulated` and `recordedWaits`.
void AddFigures(const Figures& figures, bool pooled, Json& json) {
  Json simulated = {{"percentiles", NumbersJson(figures.percentiles)}};
  for (const FigureInfo& info : AllFigures()) {
    if (pooled || info.for_each_scale_set) simulated[info.key] = figures.*info.member;
  }
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    simulated["stages"][kLatencyStages.at(stage)] = figures.stage_means.at(stage);
  }
  if (const OverTime& series = figures.over_time; !series.runners.empty()) {
    simulated["overTime"] = {{"stepSeconds", ToSeconds(series.step)},
                             {"p95", NumbersJson(series.p95)},
                             {"runners", NumbersJson(series.runners)}};
  }
  json["simulated"] = std::move(simulated);
  if (figures.recorded_waits) json["recordedWaits"] = ToJson(*figures.recorded_waits);
}

Json RunJson(const BenchRun& run) {
  Json json = ToJson(run.result);
  // The scenario's own figures include the jobs of the warm-up, so bench's replace them.
  json.erase("latency");
  json.erase("recordedWaits");
  AddFigures(run.figures, true, json);
  json["scaleSets"] = Json::object();
  for (const auto& [name, figures] : run.scale_sets)
    AddFigures(figures, false, json["scaleSets"][name]);
  json["nodeGroups"] = Json::array();
  for (const NodeGroupUse& group : run.node_groups) {
    json["nodeGroups"].push_back({{"name", group.name},
                                  {"cpus", group.cpus},
                                  {"memoryBytes", group.memory_bytes},
                                  {"price", group.price},
                                  {"nodeHours", group.hours}});
  }
  return json;
}

void AddEstimates(const Setting& setting, const std::string& scale_set, Json& json) {
  Json simulated;
  for (const FigureInfo& info : AllFigures()) {
    if (scale_set.empty() || info.for_each_scale_set)
      simulated[info.key] = EstimateJson(setting.Over(info.member, scale_set));
  }
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    simulated["stages"][kLatencyStages.at(stage)] =
        EstimateJson(setting.StageMean(stage, scale_set));
  }
  json["simulated"] = std::move(simulated);
  if (const auto waits = setting.Recorded(scale_set)) json["recordedWaits"] = ToJson(*waits);
}

Json MissesJson(const std::vector<Miss>& misses) {
  Json json = Json::array();
  for (const Miss& miss : misses) {
    json.push_back({{"objective", Show(miss.objective)},
                    {"scaleSet", miss.scale_set},
                    {"seconds", miss.wait}});
  }
  return json;
}

Json SettingJson(const BenchResults& results, const Setting& setting, bool unbeaten) {
  Json json = {{"label", results.Label(setting)},
               {"values", Json::object()},
               {"unbeaten", unbeaten},
               {"scaleSets", Json::object()}};
  for (std::size_t i = 0; i < results.keys.size(); ++i)
    json["values"][results.keys[i]] = setting.values[i];
  if (!results.objectives.empty()) {
    json["meetsSlo"] = results.MeetsObjectives(setting);
    json["misses"] = MissesJson(results.Misses(setting));
    json["hiddenMisses"] = MissesJson(results.HiddenMisses(setting));
  }
  AddEstimates(setting, "", json);
  for (const std::string& name : setting.ScaleSets())
    AddEstimates(setting, name, json["scaleSets"][name]);
  for (const BenchRun& run : setting.runs) json["runs"].push_back(RunJson(run));
  return json;
}

Json ObjectivesJson(const BenchResults& results) {
  const Setting* cheapest = results.Cheapest();
  Json json = {{"cost", InfoOf(results.cost).key},
               {"cheapest", cheapest != nullptr ? Json(results.Label(*cheapest)) : Json()}};
  for (const Objective& objective : results.objectives) {
    json["objectives"].push_back(Show(objective));
    json["limits"].push_back(objective.ToJson());
  }
  return json;
}

}  // namespace

std::string BenchJson(const BenchResults& results) {
  Json json = {{"format", kBenchFormat},    {"file", results.file},
               {"name", results.name},      {"warmUpSeconds", ToSeconds(results.warm_up)},
               {"settings", Json::array()}, {"unfinishedSettings", results.unfinished},
               {"notes", results.notes},    {"wallSeconds", ToSeconds(results.wall_time)}};
  json.update({{"keys", results.keys},
               {"cost", InfoOf(results.cost).key},
               {"warnings", Warnings(results)}});
  const std::vector<bool> unbeaten = results.Unbeaten();
  for (std::size_t i = 0; i < results.settings.size(); ++i)
    json["settings"].push_back(SettingJson(results, results.settings[i], unbeaten[i]));
  if (!results.real.empty()) json["real"] = results.real.ToJson();
  if (!results.objectives.empty()) json["slo"] = ObjectivesJson(results);
  return DumpIndented(json) + '\n';
}

}  // namespace arcsim::reports
