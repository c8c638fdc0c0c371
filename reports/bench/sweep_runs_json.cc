#include <cmath>
#include <span>

#include "core/base/text.h"
#include "reports/bench/sweep_runs.h"
#include "reports/json_report.h"
#include "reports/read_results.h"

namespace arcsim::reports {
namespace {

constexpr int kSweepRunsFormat = 1;
constexpr std::string_view kNever = "never";

Json ExactJson(double number) {
  return std::isnan(number)   ? Json()
         : std::isinf(number) ? Json(std::string(kNever))
                              : Json(number);
}

double ExactNumberOf(const Json& json) {
  if (json.is_number()) return NumberOf(json);
  return AsText(json) == kNever ? std::numeric_limits<double>::infinity() : kNotKnown;
}

Json ExactListJson(std::span<const double> numbers) {
  Json list = Json::array();
  for (const double number : numbers) list.push_back(ExactJson(number));
  return list;
}

std::vector<double> ExactListOf(const Json& list) {
  std::vector<double> numbers;
  for (const Json& number : AsItems(list)) numbers.push_back(ExactNumberOf(number));
  return numbers;
}

void ReadInto(std::span<double> numbers, const Json& list) {
  if (AsItems(list).size() != numbers.size())
    throw InputError("a list of figures has the wrong length");
  std::ranges::copy(ExactListOf(list), numbers.begin());
}

Json ExactFiguresJson(const Figures& figures) {
  Json json = {{"stages", ExactListJson(figures.stage_means)},
               {"percentiles", ExactListJson(figures.percentiles)},
               {"stepSeconds", ToSeconds(figures.over_time.step)},
               {"p95OverTime", ExactListJson(figures.over_time.p95)},
               {"runnersOverTime", ExactListJson(figures.over_time.runners)}};
  for (const FigureInfo& info : AllFigures()) json[info.key] = ExactJson(figures.*info.member);
  if (figures.recorded_waits) json["recordedWaits"] = ToJson(*figures.recorded_waits);
  return json;
}

Figures FiguresFromJson(const Json& json) {
  Figures figures{.over_time = {DurationOf(At(json, "stepSeconds")),
                                ExactListOf(At(json, "p95OverTime")),
                                ExactListOf(At(json, "runnersOverTime"))}};
  ReadInto(figures.stage_means, At(json, "stages"));
  ReadInto(figures.percentiles, At(json, "percentiles"));
  for (const FigureInfo& info : AllFigures())
    figures.*info.member = ExactNumberOf(At(json, info.key));
  if (Has(json, "recordedWaits"))
    figures.recorded_waits = RecordedWaitsFromJson(At(json, "recordedWaits"));
  return figures;
}

Json ExactRunJson(std::size_t position, const BenchRun& run) {
  Json json = {{"position", position},
               {"result", ToJson(run.result)},
               {"figures", ExactFiguresJson(run.figures)}};
  for (const auto& [name, figures] : run.scale_sets)
    json["scaleSets"][name] = ExactFiguresJson(figures);
  for (const NodeGroupUse& group : run.node_groups) {
    json["nodeGroups"].push_back({{"name", group.name},
                                  {"cpus", ExactJson(group.cpus)},
                                  {"memoryBytes", ExactJson(group.memory_bytes)},
                                  {"price", ExactJson(group.price)},
                                  {"nodeHours", group.hours}});
  }
  return json;
}

BenchRun RunFromJson(const Json& json) {
  BenchRun run{ResultFromJson(At(json, "result")), FiguresFromJson(At(json, "figures"))};
  for (const auto& [name, figures] : Entries(json, "scaleSets"))
    run.scale_sets[name] = FiguresFromJson(figures);
  for (const Json& group : Items(json, "nodeGroups")) {
    run.node_groups.push_back({Text(group, "name"), ExactNumberOf(At(group, "cpus")),
                               ExactNumberOf(At(group, "memoryBytes")),
                               ExactNumberOf(At(group, "price")),
                               NumberOf(At(group, "nodeHours"))});
  }
  return run;
}

double Figures::* FigureNamed(const std::string& key) {
  for (const FigureInfo& info : AllFigures()) {
    if (info.key == key) return info.member;
  }
  throw InputError("there is no figure " + Quote(key));
}

}  // namespace

Json SweepRuns::ToJson() const {
  Json json = {{"format", kSweepRunsFormat},
               {"file", blank.file},
               {"name", blank.name},
               {"keys", blank.keys},
               {"settingKeys", Strings(setting_keys.begin(), setting_keys.end())},
               {"seeds", seeds},
               {"warmUpSeconds", ToSeconds(blank.warm_up)},
               {"wallSeconds", ToSeconds(blank.wall_time)},
               {"cost", InfoOf(blank.cost).key},
               {"runs", Json::array()}};
  for (const Setting& setting : blank.settings) json["settings"].push_back(setting.values);
  for (const Objective& objective : blank.objectives) {
    json["limits"].push_back(objective.ToJson());
  }
  for (const auto& [position, run] : runs) json["runs"].push_back(ExactRunJson(position, run));
  return json;
}

SweepRuns SweepRuns::FromJson(const Json& json) {
  SweepRuns sweep{.blank = {.file = Text(json, "file"),
                            .name = Text(json, "name"),
                            .keys = ToStrings(At(json, "keys")),
                            .warm_up = DurationOf(At(json, "warmUpSeconds")),
                            .cost = FigureNamed(Text(json, "cost")),
                            .wall_time = DurationOf(At(json, "wallSeconds"))},
                  .seeds = static_cast<std::size_t>(std::max<std::int64_t>(1, Int(json, "seeds")))};
  for (const std::string& key : ToStrings(At(json, "settingKeys"))) sweep.setting_keys.insert(key);
  for (const Json& values : Items(json, "settings")) {
    if (AsItems(values).size() != sweep.blank.keys.size())
      throw InputError("a setting does not have a value for each key");
    sweep.blank.settings.push_back({ToStrings(values)});
  }
  for (const Json& limit : Items(json, "limits")) {
    sweep.blank.objectives.push_back({FigureNamed(Text(limit, "figure")),
                                      DurationOf(At(limit, "seconds")), Text(limit, "scaleSet")});
  }
  for (const Json& run : Items(json, "runs")) sweep.runs[Int(run, "position")] = RunFromJson(run);
  return sweep;
}

}  // namespace arcsim::reports
