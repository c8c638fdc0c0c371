#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "reports/results.h"

namespace arcsim::reports {

inline constexpr double kNotKnown = std::numeric_limits<double>::quiet_NaN();

// A run cut into equal steps, from the start of measuring.
struct OverTime {
  Duration step{};
  // The p95 wait of the jobs that were queued in each step.
  std::vector<double> p95;
  // The mean number of runners that were online.
  std::vector<double> runners;
};

// What one run measured, all of it in simulated time. Waits are in seconds. A job that never
// started waits for infinity, and what is not known, or had no jobs to measure, is NaN.
struct Figures {
  double jobs = 0;
  double never_started = 0;
  double p50 = 0;
  double p95 = 0;
  double p99 = 0;
  double max = 0;
  double jobs_per_second = 0;
  double idle_runner_hours = 0;
  double node_hours = 0;
  double api_requests_per_job = 0;
  double github_calls_per_job = 0;
  double jobs_lost = 0;
  double cpu_hours = kNotKnown;
  double price = kNotKnown;
  // Over the jobs that started.
  std::array<double, kLatencyStages.size()> stage_means{};
  // The least wait, and then each percentile up to the 100th.
  std::array<double, 101> percentiles{};
  OverTime over_time;
  std::optional<RecordedWaits> recorded_waits;
};

struct FigureInfo {
  double Figures::* member;
  std::string_view key;
  std::string_view heading;
  std::string_view unit;
  int decimals = 0;
  // Nodes and ARC's controller are shared, so their figures are only for a whole run.
  bool for_each_scale_set = true;

  std::string Show(double value) const;
  // As a table rounds it.
  double Rounded(double value) const;
};

inline constexpr std::array<FigureInfo, 7> kWaitFigures = {{
    {&Figures::jobs, "jobs", "jobs", "", 0},
    {&Figures::never_started, "neverStarted", "never started", "", 0},
    {&Figures::jobs_lost, "jobsLost", "lost", "", 0},
    {&Figures::p50, "p50", "p50", "s", 1},
    {&Figures::p95, "p95", "p95", "s", 1},
    {&Figures::p99, "p99", "p99", "s", 1},
    {&Figures::max, "max", "max", "s", 1},
}};

inline constexpr std::array<FigureInfo, 7> kCostFigures = {{
    {&Figures::jobs_per_second, "jobsPerSecond", "jobs/s", "", 3},
    {&Figures::idle_runner_hours, "idleRunnerHours", "idle runner-hours", "", 2},
    {&Figures::node_hours, "nodeHours", "node-hours", "", 2, false},
    {&Figures::cpu_hours, "cpuHours", "CPU-hours", "", 2, false},
    {&Figures::price, "price", "price", "", 3, false},
    {&Figures::api_requests_per_job, "apiRequestsPerJob", "API requests/job", "", 1, false},
    {&Figures::github_calls_per_job, "githubCallsPerJob", "GitHub calls/job", "", 1, false},
}};

// Both lists.
std::vector<FigureInfo> AllFigures();
const FigureInfo& InfoOf(double Figures::* member);

// A mean over seeds. Its 95% confidence interval, by Student's t, is `margin` to either side; a
// single seed gives none.
struct Estimate {
  double mean = 0;
  std::optional<double> margin;
};

Estimate EstimateOf(const std::vector<double>& samples);

// As "12.3s ±0.4".
std::string Show(const Estimate& estimate, const FigureInfo& info);

// A group of nodes, and the time for which its nodes existed.
struct NodeGroupUse {
  std::string name;
  // Each is of one node, and NaN if the scenario does not give it.
  double cpus = kNotKnown;
  double memory_bytes = kNotKnown;
  double price = kNotKnown;
  double hours = 0;
};

struct BenchRun {
  // Those of one scale set, or the pooled ones for "". Null if the run had no such scale set.
  const Figures* FiguresOf(const std::string& scale_set) const;

  ScenarioResult result;
  Figures figures;
  // By their names in GitHub. Jobs that are for no scale set are under their labels.
  std::map<std::string, Figures> scale_sets;
  std::vector<NodeGroupUse> node_groups;
};

// One variant with one value for each swept key, under every seed. Where a function takes a scale
// set, "" means all of them pooled.
struct Setting {
  // A seed that gave the scale set no job has no waits for it, and is left out of their mean.
  Estimate Over(const std::function<double(const Figures&)>& figure,
                const std::string& scale_set = "") const;
  Estimate StageMean(std::size_t stage, const std::string& scale_set = "") const;
  // With the mean of the seeds' figures. Nothing if no wait was recorded.
  std::optional<RecordedWaits> Recorded(const std::string& scale_set = "") const;
  std::set<std::string> ScaleSets() const;
  // The first run in which a step failed or a job never started, or null.
  const BenchRun* FirstFailedRun() const;

  // One for each of the results' keys.
  Strings values;
  std::vector<BenchRun> runs;
};

inline constexpr std::string_view kEachScaleSet = "*";

// A limit on one of the waits.
struct Objective {
  bool NamesScaleSet() const { return !scale_set.empty() && scale_set != kEachScaleSet; }
  bool Limits(const std::string& name) const {
    return scale_set == name || (scale_set == kEachScaleSet && !name.empty());
  }
  Json ToJson() const;

  double Figures::* figure = &Figures::p95;
  Duration limit{};
  // A name, kEachScaleSet, or "" for the jobs of all scale sets pooled.
  std::string scale_set;
};

// A wait that is over an objective's limit.
struct Miss {
  Objective objective;
  std::string scale_set;
  // The longest under any seed.
  double wait = 0;
};

struct BenchResults {
  // Its keys with their values, or else the scenario's name.
  std::string Label(const Setting& setting) const;
  // Those of any setting, if there are several, and otherwise none.
  Strings SeveralScaleSets() const;
  std::vector<Miss> Misses(const Setting& setting) const;
  // The scale sets that are over a limit which the pooled jobs keep to. One that has an objective
  // of its own for that figure is not among them.
  std::vector<Miss> HiddenMisses(const Setting& setting) const;
  // Whether, under every seed, every job started, every step passed and every objective held.
  bool MeetsObjectives(const Setting& setting) const;
  // Of those that do, the first with the least mean cost as a table rounds it. Null if there is
  // none, or if there are no objectives.
  const Setting* Cheapest() const { return CheapestBy(cost); }
  const Setting* CheapestBy(double Figures::* figure) const;
  // The first objective, or else p95 with no limit.
  Objective MainObjective() const { return objectives.empty() ? Objective{} : objectives.front(); }
  // The wait that it limits. For each scale set, that is the wait of the worst.
  Estimate MainWait(const Setting& setting) const;
  // For each setting, whether it had no failed run, and no other such setting is better in cost or
  // in the main wait while no worse in the other.
  std::vector<bool> Unbeaten() const;

  std::string file;
  std::string name;
  // What the settings differ in.
  Strings keys;
  std::vector<Setting> settings;
  Duration warm_up{};
  std::vector<Objective> objectives;
  double Figures::* cost = &Figures::idle_runner_hours;
  Strings notes;
  RealParts real;
  // How many settings Ctrl-C left without all their runs. They are not among the others.
  std::size_t unfinished = 0;
  // The only time here that is not simulated.
  Duration wall_time{};
};

}  // namespace arcsim::reports
