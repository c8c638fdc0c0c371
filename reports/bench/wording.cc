#include "reports/bench/wording.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/counted.h"
#include "reports/terminal.h"

namespace arcsim::reports {

std::string ObjectivesVerdict(const BenchResults& results) {
  Strings shown;
  shown.reserve(results.objectives.size());
  for (const Objective& objective : results.objectives) shown.push_back(Show(objective));
  if (const Setting* cheapest = results.Cheapest()) {
    return fmt::format("The cheapest setting that meets {} is {}, at {}.", Join(shown, " and "),
                       results.Label(*cheapest), ShowCost(*cheapest, results.cost));
  }
  std::string verdict = fmt::format("No setting meets {} under every seed, with every job started.",
                                    Join(shown, " and "));
  const Setting* nearest = nullptr;
  double least = 0;
  for (const Setting& setting : results.settings) {
    if (setting.FirstFailedRun() != nullptr) continue;
    double excess = 0;
    for (const Miss& miss : results.Misses(setting))
      excess = std::max(excess, miss.wait - ToSeconds(miss.objective.limit));
    if (nearest != nullptr && excess >= least) continue;
    nearest = &setting;
    least = excess;
  }
  if (nearest == nullptr) return verdict;
  return fmt::format("{} The nearest is {}, where {}.", verdict, results.Label(*nearest),
                     Show(results.Misses(*nearest)));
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

std::string FailedRunHeadline(const BenchResults& results, const Setting& setting) {
  const BenchRun& run = *setting.FirstFailedRun();
  return fmt::format(
      "{}, seed {}: {}", results.Label(setting), run.result.seed,
      run.result.verdict == Verdict::kPassed
          ? fmt::format("{} of {} jobs never started", run.figures.never_started, run.figures.jobs)
          : "the scenario failed, so the figures cover only the time until then");
}

std::string ShowFailedRun(const BenchRun& run) {
  std::string text;
  for (const Failure& failure : run.result.failures) text += ShowFailure(failure);
  return text + ShowFindings(run.result.findings);
}

Strings Remarks(const BenchResults& results) {
  Strings lines = results.real.Lines();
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
  return fmt::format("{}{}{}={}", objective.scale_set, objective.scale_set.empty() ? "" : ":",
                     InfoOf(objective.figure).key, FormatDuration(objective.limit));
}

std::string Show(const std::vector<Miss>& misses) {
  constexpr std::size_t kMostShown = 5;
  Strings parts;
  for (const Miss& miss : misses) {
    if (parts.size() == kMostShown) {
      parts.push_back(fmt::format("{} more miss", misses.size() - kMostShown));
      break;
    }
    const FigureInfo& info = InfoOf(miss.objective.figure);
    parts.push_back(fmt::format("{} a {} of {}",
                                miss.scale_set.empty() ? "the jobs have" : miss.scale_set + " has",
                                info.key, info.Show(miss.wait)));
  }
  return Join(parts, " and ");
}

std::string ShowCost(const Setting& setting, double Figures::* cost) {
  const FigureInfo& info = InfoOf(cost);
  const std::string amount = info.Show(setting.Over(cost).mean);
  return cost == &Figures::price ? "a price of " + amount
                                 : fmt::format("{} {}", amount, info.heading);
}

}  // namespace arcsim::reports
