#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/results.h"

namespace arcsim::reports {

// What one run measured, all of it in simulated time. Waits are in seconds. A job that never
// started waits for infinity, and what there were no jobs to measure is NaN.
struct Figures {
  bool operator==(const Figures&) const = default;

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
  // Over the jobs that started.
  std::array<double, kLatencyStages.size()> stage_means{};
  // The least wait, and then each percentile up to the 100th.
  std::array<double, 101> percentiles{};
};

struct FigureInfo {
  double Figures::* member;
  std::string_view key;
  std::string_view heading;
  std::string_view unit;
  int decimals = 0;

  std::string Show(double value) const;
  // As a table rounds it.
  double Rounded(double value) const;
};

inline constexpr std::array<FigureInfo, 6> kWaitFigures = {{
    {&Figures::jobs, "jobs", "jobs", "", 0},
    {&Figures::never_started, "neverStarted", "never started", "", 0},
    {&Figures::p50, "p50", "p50", "s", 1},
    {&Figures::p95, "p95", "p95", "s", 1},
    {&Figures::p99, "p99", "p99", "s", 1},
    {&Figures::max, "max", "max", "s", 1},
}};

inline constexpr std::array<FigureInfo, 5> kCostFigures = {{
    {&Figures::jobs_per_second, "jobsPerSecond", "jobs/s", "", 3},
    {&Figures::idle_runner_hours, "idleRunnerHours", "idle runner-hours", "", 2},
    {&Figures::node_hours, "nodeHours", "node-hours", "", 2},
    {&Figures::api_requests_per_job, "apiRequestsPerJob", "API requests/job", "", 1},
    {&Figures::github_calls_per_job, "githubCallsPerJob", "GitHub calls/job", "", 1},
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

struct BenchRun {
  ScenarioResult result;
  Figures figures;
};

// One variant with one value for each swept key, under every seed.
struct Setting {
  Estimate Over(const std::function<double(const Figures&)>& figure) const;
  Estimate StageMean(std::size_t stage) const;
  // The first run in which a step failed or a job never started, or null.
  const BenchRun* FirstTroubledRun() const;

  // One for each of the results' keys.
  Strings values;
  std::vector<BenchRun> runs;
};

// A limit on one of the waits.
struct Objective {
  double Figures::* figure = &Figures::p95;
  Duration limit{};
};

struct BenchResults {
  // Its keys with their values, or else the scenario's name.
  std::string Label(const Setting& setting) const;
  // Whether, under every seed, every job started, every step passed and every objective held.
  bool MeetsObjectives(const Setting& setting) const;
  // Of those that do, the first with the least mean cost as a table rounds it. Null if there is
  // none, or if there are no objectives.
  const Setting* Cheapest() const;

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
