#include "reports/bench/wording.h"

#include <span>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/terminal.h"

namespace arcsim::reports {
namespace {

std::string Counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

BenchTable StartTable(const BenchResults& results, std::string title) {
  BenchTable table{std::move(title), results.keys.size(), {results.keys}};
  for (const Setting& setting : results.settings) table.rows.push_back(setting.values);
  return table;
}

void AddColumn(BenchTable& table, const BenchResults& results, std::string_view heading,
               const std::function<std::string(const Setting&)>& cell) {
  table.rows.front().emplace_back(heading);
  for (std::size_t i = 0; i < results.settings.size(); ++i) {
    table.rows[i + 1].push_back(cell(results.settings[i]));
  }
}

BenchTable FigureTable(const BenchResults& results, std::string title,
                       std::span<const FigureInfo> figures) {
  BenchTable table = StartTable(results, std::move(title));
  for (const FigureInfo& info : figures) {
    AddColumn(table, results, info.heading,
              [&](const Setting& setting) { return Show(setting.Over(info.member), info); });
  }
  return table;
}

std::string ObjectivesVerdict(const BenchResults& results) {
  Strings shown;
  shown.reserve(results.objectives.size());
  for (const Objective& objective : results.objectives) shown.push_back(Show(objective));
  const Setting* cheapest = results.Cheapest();
  if (cheapest == nullptr) {
    return fmt::format("No setting meets {} under every seed, with every job started.",
                       Join(shown, " and "));
  }
  const FigureInfo& cost = InfoOf(results.cost);
  return fmt::format("The cheapest setting that meets {} is {}, at {} {}.", Join(shown, " and "),
                     results.Label(*cheapest), cost.Show(cheapest->Over(results.cost).mean),
                     cost.heading);
}

}  // namespace

std::vector<BenchTable> BenchTables(const BenchResults& results) {
  BenchTable waits = FigureTable(results, "Simulated wait, from queued to started", kWaitFigures);
  if (!results.objectives.empty()) {
    const Setting* cheapest = results.Cheapest();
    AddColumn(waits, results, "SLO", [&](const Setting& setting) {
      if (&setting == cheapest) return "cheapest";
      return results.MeetsObjectives(setting) ? "met" : "missed";
    });
  }
  BenchTable stages = StartTable(results, "Mean simulated wait of the jobs that started, by stage");
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    AddColumn(stages, results, kLatencyStages.at(stage), [&](const Setting& setting) {
      return InfoOf(&Figures::p50).Show(setting.StageMean(stage).mean);
    });
  }
  return {waits, stages, FigureTable(results, "Simulated throughput and cost", kCostFigures)};
}

std::string Preamble(const BenchResults& results) {
  const std::size_t seeds = results.settings.empty() ? 0 : results.settings.front().runs.size();
  std::string text = fmt::format("{}, {} each.", Counted(results.settings.size(), "setting"),
                                 Counted(seeds, "seed"));
  if (seeds > 1) text += " Figures are means over seeds; ± is a 95% confidence interval.";
  if (results.warm_up > Duration{})
    text += fmt::format(" A warm-up of {} is left out.", FormatDuration(results.warm_up));
  return text;
}

std::string TroubleHeadline(const BenchResults& results, const Setting& setting) {
  const BenchRun& run = *setting.FirstTroubledRun();
  return fmt::format(
      "{}, seed {}: {}", results.Label(setting), run.result.seed,
      run.result.verdict == Verdict::kPassed
          ? fmt::format("{} of {} jobs never started", run.figures.never_started, run.figures.jobs)
          : "the scenario failed, so the figures cover only the time until then");
}

std::string ShowTrouble(const BenchRun& run) {
  std::string text;
  for (const Failure& failure : run.result.failures) text += ShowFailure(failure);
  return text + ShowFindings(run.result.findings);
}

Strings Conclusions(const BenchResults& results) {
  Strings lines;
  if (!results.objectives.empty()) lines.push_back(ObjectivesVerdict(results));
  std::ranges::move(results.real.Lines(), std::back_inserter(lines));
  for (const std::string& note : results.notes) lines.push_back("Note: " + note);
  if (results.unfinished > 0)
    lines.push_back(
        fmt::format("Interrupted, with {} unfinished.", Counted(results.unfinished, "setting")));
  lines.emplace_back(
      "Simulated figures follow from the scenario's timings, whose defaults are not calibrated.");
  lines.push_back(
      fmt::format("arcsim itself took {} of wall time.", FormatDuration(results.wall_time)));
  return lines;
}

std::string Show(const Objective& objective) {
  return fmt::format("{}={}", InfoOf(objective.figure).key, FormatDuration(objective.limit));
}

}  // namespace arcsim::reports
