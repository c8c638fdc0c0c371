#include "reports/bench/formats.h"
#include "reports/bench/wording.h"
#include "reports/json_report.h"

namespace arcsim::reports {
namespace {

constexpr int kBenchFormat = 1;

// JSON has no infinity or NaN, and the writer gives null for them.
Json EstimateJson(const Estimate& estimate) {
  return {{"mean", estimate.mean}, {"ci95", estimate.margin ? Json(*estimate.margin) : Json()}};
}

Json RunJson(const BenchRun& run) {
  Json json = At(ToJson({.results = {run.result}}), "scenarios").front();
  // The scenario's own is of every job that started, even in the warm-up.
  json.erase("latency");
  Json& simulated = json["simulated"];
  for (const FigureInfo& info : AllFigures()) simulated[info.key] = run.figures.*info.member;
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    simulated["stages"][kLatencyStages.at(stage)] = run.figures.stage_means.at(stage);
  }
  return json;
}

Json SettingJson(const BenchResults& results, const Setting& setting) {
  Json json = {{"label", results.Label(setting)}, {"values", Json::object()}};
  for (std::size_t i = 0; i < results.keys.size(); ++i)
    json["values"][results.keys[i]] = setting.values[i];
  if (!results.objectives.empty()) json["meetsSlo"] = results.MeetsObjectives(setting);
  Json& simulated = json["simulated"];
  for (const FigureInfo& info : AllFigures())
    simulated[info.key] = EstimateJson(setting.Over(info.member));
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    simulated["stages"][kLatencyStages.at(stage)] = EstimateJson(setting.StageMean(stage));
  }
  for (const BenchRun& run : setting.runs) json["runs"].push_back(RunJson(run));
  return json;
}

Json ObjectivesJson(const BenchResults& results) {
  const Setting* cheapest = results.Cheapest();
  Json json = {{"cost", InfoOf(results.cost).key},
               {"cheapest", cheapest != nullptr ? Json(results.Label(*cheapest)) : Json()}};
  for (const Objective& objective : results.objectives)
    json["objectives"].push_back(Show(objective));
  return json;
}

}  // namespace

std::string BenchJson(const BenchResults& results) {
  Json json = {{"format", kBenchFormat},    {"file", results.file},
               {"name", results.name},      {"warmUpSeconds", ToSeconds(results.warm_up)},
               {"settings", Json::array()}, {"unfinishedSettings", results.unfinished},
               {"notes", results.notes},    {"wallSeconds", ToSeconds(results.wall_time)}};
  for (const Setting& setting : results.settings)
    json["settings"].push_back(SettingJson(results, setting));
  if (!results.real.empty()) json["real"] = results.real.ToJson();
  if (!results.objectives.empty()) json["slo"] = ObjectivesJson(results);
  return DumpIndented(json) + '\n';
}

}  // namespace arcsim::reports
