#include "reports/bench/sweep_runs.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::reports {
namespace {

void RequireMeasured(const Setting& setting, Duration warm_up) {
  for (const BenchRun& run : setting.runs) {
    const ScenarioResult& result = run.result;
    if (result.verdict == Verdict::kInvalid) throw result.ToInputError();
    if (result.verdict != Verdict::kPassed || run.figures.jobs > 0) continue;
    throw InputError({result.file},
                     fmt::format("with seed {}, no job comes{}, so there is nothing to measure",
                                 result.seed, warm_up > Duration{} ? " after the warm-up" : ""));
  }
}

bool AreSameFigures(const Figures& a, const Figures& b) {
  return std::ranges::all_of(AllFigures(),
                             [&](const FigureInfo& info) {
                               return a.*info.member == b.*info.member ||
                                      (std::isnan(a.*info.member) && std::isnan(b.*info.member));
                             }) &&
         a.percentiles == b.percentiles;
}

// Helm ignores a value that the chart does not read, so a misspelt key shows only in this way.
bool SweepHasNoEffect(const std::vector<Setting>& settings, std::size_t key) {
  std::map<Strings, Figures> seen;
  for (const Setting& setting : settings) {
    Strings others = setting.values;
    others[key].clear();
    const Figures& figures = setting.runs.front().figures;
    if (!AreSameFigures(seen.emplace(others, figures).first->second, figures)) return false;
  }
  return seen.size() < settings.size();
}

Strings CollectNotes(const BenchResults& results, const std::set<std::string>& setting_keys) {
  Strings notes;
  for (const Setting& setting : results.settings) {
    for (const std::string& note : setting.runs.front().result.notes) {
      if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
    }
  }
  for (std::size_t key = 0; key < results.keys.size(); ++key) {
    // Variants and releases have no dot, and a misspelt one is refused.
    if (!Contains(results.keys[key], ".") || !SweepHasNoEffect(results.settings, key)) continue;
    notes.push_back(fmt::format(
        "every value of {} gave exactly the same figures{}", results.keys[key],
        setting_keys.contains(results.keys[key]) ? ""
                                                 : "; if it should matter, check its spelling"));
  }
  const bool has_price =
      !results.settings.empty() && !std::isnan(results.settings.front().runs.front().figures.price);
  for (const std::string& key : setting_keys) {
    if (has_price && (key.ends_with(".cpu") || key.ends_with(".memory")))
      notes.push_back(fmt::format("a node's price is the same for every value of {}", key));
  }
  return notes;
}

// Every setting would meet an objective for a scale set that had no job.
void RequireJobsForObjectives(const BenchResults& results) {
  std::set<std::string> with_jobs;
  for (const Setting& setting : results.settings) {
    for (const std::string& name : setting.ScaleSets()) {
      if (setting.Over(&Figures::jobs, name).mean > 0) with_jobs.insert(name);
    }
  }
  for (const Objective& objective : results.objectives) {
    // If no setting meets the objectives, the reports say why, and that may be why it had no job.
    if (objective.NamesScaleSet() && !with_jobs.contains(objective.scale_set) &&
        results.Cheapest() != nullptr)
      RefuseScaleSet(objective.scale_set, with_jobs);
  }
}

}  // namespace

void RefuseScaleSet(const std::string& name, const std::set<std::string>& known) {
  throw InputError(fmt::format("--slo names {}, but no scale set of that name has a job{}",
                               Quote(name), Suggestion(name, {known.begin(), known.end()})));
}

BenchResults SweepRuns::Results() const {
  BenchResults results = blank;
  results.settings.clear();
  for (std::size_t index = 0; index < blank.settings.size(); ++index) {
    Setting setting = blank.settings[index];
    for (auto run = runs.lower_bound(index * seeds); run != runs.lower_bound((index + 1) * seeds);
         ++run) {
      setting.runs.push_back(run->second);
      results.real.Add(run->second.result.real);
    }
    if (setting.runs.size() < seeds) continue;
    RequireMeasured(setting, blank.warm_up);
    results.settings.push_back(std::move(setting));
  }
  results.unfinished = blank.settings.size() - results.settings.size();
  results.notes = CollectNotes(results, setting_keys);
  if (results.unfinished == 0) RequireJobsForObjectives(results);
  return results;
}

}  // namespace arcsim::reports
