#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.h"
#include "core/base/json.h"
#include "core/base/time.h"
#include "reports/finding.h"
#include "reports/installs.h"
#include "reports/real_parts.h"
#include "reports/recorded_waits.h"

namespace arcsim::reports {

// What a failed expectation asked for and what it found, as data.
struct Selection {
  std::string subject;  // Such as "objects" or "findings".
  // These two are the patterns as the scenario has them. The count is null if it has none.
  Json filter;
  Json expected_count;
  std::int64_t found = 0;
};

// Why a scenario failed, or why its file was refused.
struct Failure {
  Location location;
  std::string step;  // Its name, or else its verb.
  Duration time{};   // Virtual, since the scenario began.
  std::string message;
  std::string expected;
  std::string found;
  // The records that came nearest to matching, each with how it differs.
  Strings closest;
  Strings last_errors;
  // Set if an expectation failed. `expected` and `found` are only for showing.
  std::optional<Selection> selection;
};

inline constexpr std::array<std::string_view, 8> kLatencyStages = {
    "atMaxRunners", "assignment", "listener", "runnerSet",
    "podCreation",  "scheduling", "startup",  "connecting"};

// Simulated time from a job's being queued to its start.
struct Latency {
  std::size_t count = 0;
  Duration p50{};
  Duration p95{};
  Duration p99{};
  Duration max{};
  std::array<Duration, kLatencyStages.size()> stage_means{};
};

// Something in a user's files that installs, and probably does not do what was meant.
struct Warning {
  Location location;
  // Its text, unless it is a finding.
  std::string message;
  std::optional<Finding> finding;

  std::string Text() const;
};

// What a rehearsed upgrade did to the jobs that were running, or that arrived meanwhile.
struct UpgradeCost {
  std::string to;
  std::string by;  // "helm" or "reinstall".
  std::int64_t jobs = 0;
  // Those that failed, were cancelled or never started.
  std::int64_t jobs_lost = 0;
  // A job that never started counts with its wait until it ended, or until the upgrade was judged.
  Duration longest_wait{};
};

// A finding as it last was, and when it was seen. The times are virtual, since the scenario began.
struct SeenFinding {
  Finding finding;
  Duration first{};
  Duration last{};
  // Whether it was gone at the end of the run.
  bool ended = false;
};

enum class Verdict { kPassed, kFailed, kInvalid };

// One variant of a scenario, run on one release.
struct ScenarioResult {
  std::string file;
  std::string name;
  std::string variant;
  std::string arc;
  std::uint64_t seed = 0;
  // If the run had only the legacy chart, its version. `arc` then played no part.
  std::string legacy_chart;
  Verdict verdict = Verdict::kPassed;
  // arcsim itself went wrong, so the verdict says nothing about the scenario.
  bool internal_error = false;
  bool played = false;
  std::string digest;
  Duration virtual_time{};
  Duration wall_time{};
  std::vector<Failure> failures;
  // The reasons of the expectations that failed as they were known to.
  Strings known_failures;
  // What a reader should know of how it was run, such as that a step was shortened.
  Strings notes;
  std::vector<Warning> warnings;
  // Those that stood at the end.
  std::vector<Finding> findings;
  // All that were seen, in the order of their first times, if that was asked for.
  std::vector<SeenFinding> finding_history;
  Latency latency;
  // Set if it replayed jobs whose waits their history recorded.
  std::optional<RecordedWaits> recorded_waits;
  std::optional<UpgradeCost> upgrade;
  RealParts real;
  // For `check`, the installs that this run was of.
  std::vector<FoundInstall> installs;

  // The name, and the variant in brackets.
  std::string Title() const;
  // What ran, such as "ARC 0.14.2", "real ARC 0.14.2" or "legacy chart 0.13.0".
  std::string Subject() const;
  // Its first failure, for a command that cannot go on without this scenario. There must be one.
  InputError ToInputError() const;
};

// "passed", "failed" or "invalid".
std::string_view Name(Verdict verdict);

}  // namespace arcsim::reports
