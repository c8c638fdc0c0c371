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
std::vector<std::pair<std::string, std::string>> CellsOf(const BenchResults& results,
                                                         const Setting& setting) {
  std::vector<std::pair<std::string, std::string>> cells = {{"scenario", TextCell(results.name)}};
  for (std::size_t i = 0; i < results.keys.size(); ++i) {
    cells.emplace_back(TextCell(results.keys[i]), TextCell(setting.values[i]));
  }
  cells.emplace_back("seeds", std::to_string(setting.runs.size()));
  const auto failed = std::ranges::count_if(
      setting.runs, [](const BenchRun& run) { return run.result.verdict != Verdict::kPassed; });
  cells.emplace_back("failedRuns", std::to_string(failed));
  const auto add = [&](const std::string& heading, const Estimate& estimate) {
    cells.emplace_back(heading, NumberCell(estimate.mean));
    cells.emplace_back(heading + "Ci95", NumberCell(estimate.margin));
  };
  for (const FigureInfo& info : AllFigures()) {
    add(fmt::format("{}{}", info.key, info.unit.empty() ? "" : "SimulatedSeconds"),
        setting.Over(info.member));
  }
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    add(fmt::format("{}SimulatedSeconds", kLatencyStages.at(stage)), setting.StageMean(stage));
  }
  if (!results.objectives.empty())
    cells.emplace_back("meetsSlo", fmt::to_string(results.MeetsObjectives(setting)));
  return cells;
}

}  // namespace

std::string BenchCsv(const BenchResults& results) {
  std::string csv;
  for (const Setting& setting : results.settings) {
    Strings headings;
    Strings row;
    for (auto& [heading, cell] : CellsOf(results, setting)) {
      headings.push_back(std::move(heading));
      row.push_back(std::move(cell));
    }
    if (csv.empty()) csv = Join(headings, ",") + '\n';
    csv += Join(row, ",") + '\n';
  }
  return csv;
}

}  // namespace arcsim::reports
