#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/bench/formats.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

// A spreadsheet takes a cell that starts with an apostrophe for text. One that is set to split at
// semicolons starts a cell after each of them, quoted or not.
std::string TextCell(std::string_view text) {
  constexpr std::string_view kFormulaStarts = "=+-@";
  Strings parts = Split(ReplaceAll(CleanText(text), "\n", " "), ';');
  for (std::string& part : parts) {
    const std::string_view start = Trim(part, " \"").substr(0, 1);
    if (!start.empty() && Contains(kFormulaStarts, start)) part.insert(0, "'");
  }
  std::string cell = Join(parts, ";");
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", ReplaceAll(cell, "\"", "\"\""));
}

std::string NumberCell(std::optional<double> number) {
  return number && std::isfinite(*number) ? fmt::format("{:.8g}", *number) : "";
}

// Each cell under its heading.
using CsvCells = std::vector<std::pair<std::string, std::string>>;

// The columns of these figures go last, since users' scripts may read the older ones by position.
bool IsAddedAfterFirstRelease(const FigureInfo& info) {
  return IsOneOf(info.key, {"jobsLost", "cpuHours", "price"});
}

// Adds the columns of one scale set, whose headings start with its name, or the pooled ones for "".
struct FigureColumns {
  void Add(const std::string& heading, std::optional<double> number) const {
    cells.emplace_back(scale_set.empty() ? heading : TextCell(scale_set + "." + heading),
                       NumberCell(number));
  }

  void Add(const std::string& heading, const Estimate& estimate) const {
    Add(heading, estimate.mean);
    Add(heading + "Ci95", estimate.margin);
  }

  void AddFigures(const std::function<bool(const FigureInfo&)>& wanted) const {
    for (const FigureInfo& info : AllFigures()) {
      if (!wanted(info)) continue;
      Add(fmt::format("{}{}", info.key, info.unit.empty() ? "" : "SimulatedSeconds"),
          setting.Over(info.member, scale_set));
    }
  }

  void AddStages() const {
    for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
      Add(fmt::format("{}SimulatedSeconds", kLatencyStages.at(stage)),
          setting.StageMean(stage, scale_set));
    }
  }

  void AddRecorded() const {
    const std::optional<RecordedWaits> waits = setting.Recorded(scale_set);
    Add("p50RecordedSeconds", waits ? waits->recorded.p50 : kNotKnown);
    Add("p95RecordedSeconds", waits ? waits->recorded.p95 : kNotKnown);
  }

  CsvCells& cells;
  const Setting& setting;
  std::string scale_set;
};

std::string ScaleSetsCell(const std::vector<Miss>& misses) {
  std::set<std::string> names;
  for (const Miss& miss : misses) names.insert(miss.scale_set);
  names.erase("");
  return TextCell(Join({names.begin(), names.end()}, " "));
}

CsvCells CellsOf(const BenchResults& results, const Setting& setting, const Strings& scale_sets) {
  CsvCells cells = {{"scenario", TextCell(results.name)}};
  for (std::size_t i = 0; i < results.keys.size(); ++i) {
    cells.emplace_back(TextCell(results.keys[i]), TextCell(setting.values[i]));
  }
  cells.emplace_back("seeds", std::to_string(setting.runs.size()));
  const auto failed = std::ranges::count_if(
      setting.runs, [](const BenchRun& run) { return run.result.verdict != Verdict::kPassed; });
  cells.emplace_back("failedRuns", std::to_string(failed));
  const FigureColumns pooled{cells, setting};
  pooled.AddFigures(std::not_fn(IsAddedAfterFirstRelease));
  pooled.AddStages();
  if (!results.objectives.empty()) {
    cells.emplace_back("meetsSlo", fmt::to_string(results.MeetsObjectives(setting)));
    cells.emplace_back("scaleSetsThatMiss", ScaleSetsCell(results.Misses(setting)));
    cells.emplace_back("hiddenMisses", ScaleSetsCell(results.HiddenMisses(setting)));
  }
  pooled.AddFigures(IsAddedAfterFirstRelease);
  const bool has_recorded = std::ranges::any_of(
      results.settings, [](const Setting& other) { return other.Recorded().has_value(); });
  if (has_recorded) {
    pooled.AddRecorded();
    const std::optional<RecordedWaits> waits = setting.Recorded();
    cells.emplace_back("farFromRecorded", waits ? fmt::to_string(waits->AreFarApart()) : "");
  }
  for (const std::string& scale_set : scale_sets) {
    const FigureColumns own{cells, setting, scale_set};
    own.AddFigures(&FigureInfo::for_each_scale_set);
    own.AddStages();
    if (has_recorded) own.AddRecorded();
  }
  return cells;
}

}  // namespace

std::string BenchCsv(const BenchResults& results) {
  const Strings scale_sets = results.SeveralScaleSets();
  std::string csv;
  for (const Setting& setting : results.settings) {
    Strings headings;
    Strings row;
    for (auto& [heading, cell] : CellsOf(results, setting, scale_sets)) {
      headings.push_back(std::move(heading));
      row.push_back(std::move(cell));
    }
    if (csv.empty()) csv = Join(headings, ",") + '\n';
    csv += Join(row, ",") + '\n';
  }
  return csv;
}

}  // namespace arcsim::reports
