#include "reports/bench/tables.h"

#include <algorithm>
#include <cmath>

namespace arcsim::reports {
namespace {

class TableBuilder {
 public:
  // The scale set is "" in a row of pooled figures.
  using Cell = std::function<std::string(const Setting&, const std::string& scale_set)>;

  TableBuilder(const BenchResults& results, std::string title)
      : table_{std::move(title), results.keys.size(), {results.keys}, {std::nullopt}} {
    const bool several = !results.SeveralScaleSets().empty();
    for (const Setting& setting : results.settings) {
      subjects_.emplace_back(&setting, "");
      table_.rows.push_back(setting.values);
      table_.settings.emplace_back(&setting - results.settings.data());
      if (!several) continue;
      for (const std::string& scale_set : setting.ScaleSets()) {
        subjects_.emplace_back(&setting, scale_set);
        table_.rows.emplace_back(setting.values.size());
        table_.settings.emplace_back();
      }
    }
    if (!several) return;
    AddColumn("scale set", [](const Setting&, const std::string& scale_set) {
      return scale_set.empty() ? "(all)" : scale_set;
    });
    ++table_.label_columns;
  }

  void AddColumn(std::string_view heading, const Cell& cell) {
    table_.rows.front().emplace_back(heading);
    for (std::size_t i = 0; i < subjects_.size(); ++i)
      table_.rows[i + 1].push_back(cell(*subjects_[i].first, subjects_[i].second));
  }

  void AddFigure(const FigureInfo& info) {
    AddColumn(info.heading, [&](const Setting& setting, const std::string& scale_set) {
      if (!scale_set.empty() && !info.for_each_scale_set) return std::string();
      return Show(setting.Over(info.member, scale_set), info);
    });
  }

  BenchTable Finish() { return std::move(table_); }

 private:
  BenchTable table_;
  std::vector<std::pair<const Setting*, std::string>> subjects_;
};

std::string_view ScaleSetVerdict(const BenchResults& results, const Setting& setting,
                                 const std::string& scale_set) {
  if (std::ranges::count(results.Misses(setting), scale_set, &Miss::scale_set) > 0) return "missed";
  if (std::ranges::count(results.HiddenMisses(setting), scale_set, &Miss::scale_set) > 0)
    return "hidden miss";
  const bool limited = std::ranges::any_of(
      results.objectives, [&](const Objective& objective) { return objective.Limits(scale_set); });
  if (!limited || setting.Over(&Figures::jobs, scale_set).mean == 0) return "";
  return setting.Over(&Figures::never_started, scale_set).mean > 0 ? "missed" : "met";
}

std::string ShowWait(double seconds) { return InfoOf(&Figures::p50).Show(seconds); }

}  // namespace

BenchTable WaitsTable(const BenchResults& results) {
  TableBuilder table(results, "Simulated wait, from queued to started");
  for (const FigureInfo& info : kWaitFigures) table.AddFigure(info);
  if (results.objectives.empty()) return table.Finish();
  const Setting* cheapest = results.Cheapest();
  table.AddColumn("SLO", [&](const Setting& setting, const std::string& scale_set) -> std::string {
    if (!scale_set.empty()) return std::string(ScaleSetVerdict(results, setting, scale_set));
    if (&setting == cheapest) return "cheapest";
    return results.MeetsObjectives(setting) ? "met" : "missed";
  });
  return table.Finish();
}

BenchTable RecordedTable(const BenchResults& results) {
  const auto has_recorded = [](const Setting& setting) { return setting.Recorded().has_value(); };
  if (std::ranges::none_of(results.settings, has_recorded)) return {};
  TableBuilder table(results, "Recorded and simulated wait of the replayed jobs");
  const auto add = [&](std::string_view heading, std::string (*cell)(const RecordedWaits&)) {
    table.AddColumn(heading, [&](const Setting& setting, const std::string& scale_set) {
      const std::optional<RecordedWaits> waits = setting.Recorded(scale_set);
      return waits ? cell(*waits) : "-";
    });
  };
  using Waits = const RecordedWaits&;
  add("jobs", [](Waits waits) { return std::to_string(waits.jobs); });
  add("recorded p50", [](Waits waits) { return ShowWait(waits.recorded.p50); });
  add("simulated p50", [](Waits waits) { return ShowWait(waits.simulated.p50); });
  add("recorded p95", [](Waits waits) { return ShowWait(waits.recorded.p95); });
  add("simulated p95", [](Waits waits) { return ShowWait(waits.simulated.p95); });
  add("far apart", [](Waits waits) { return std::string(waits.AreFarApart() ? "yes" : "no"); });
  return table.Finish();
}

BenchTable StagesTable(const BenchResults& results) {
  TableBuilder table(results, "Mean simulated wait of the jobs that started, by stage");
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    table.AddColumn(kLatencyStages.at(stage),
                    [&](const Setting& setting, const std::string& scale_set) {
                      return ShowWait(setting.StageMean(stage, scale_set).mean);
                    });
  }
  return table.Finish();
}

BenchTable CostsTable(const BenchResults& results) {
  TableBuilder table(results, "Simulated throughput and cost");
  for (const FigureInfo& info : kCostFigures) {
    const bool needs_node_facts =
        info.member == &Figures::cpu_hours || info.member == &Figures::price;
    const bool is_known = std::ranges::any_of(results.settings, [&](const Setting& setting) {
      return !std::isnan(setting.Over(info.member).mean);
    });
    if (is_known || !needs_node_facts) table.AddFigure(info);
  }
  return table.Finish();
}

}  // namespace arcsim::reports
