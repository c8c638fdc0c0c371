#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.h"
#include "core/base/json.h"
#include "core/base/time.h"

namespace arcsim::reports {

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
};

inline constexpr std::array<std::string_view, 10> kFindingIds = {
    "stuck-finalizer", "forbidden",    "pruned-field", "dropped-annotation",  "job-waiting",
    "dead-slot",       "restart-loop", "panic",        "leaked-registration", "killed-job"};

// One of arcsim's own diagnoses.
struct Finding {
  std::string id;
  std::string object;
  std::string message;  // The cause, and then the remedy.
  std::int64_t count = 1;

  Json ToJson() const;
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

enum class Verdict { kPassed, kFailed, kInvalid };

// One variant of a scenario, run on one release.
struct ScenarioResult {
  std::string file;
  std::string name;
  std::string variant;
  std::string arc;
  std::uint64_t seed = 0;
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
  std::vector<Finding> findings;
  Latency latency;

  // The name, and the variant in brackets.
  std::string Title() const;
};

// "passed", "failed" or "invalid".
std::string_view Name(Verdict verdict);

}  // namespace arcsim::reports
