#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "reports/recorded_waits.h"

// What `arcsim calibrate` found, as data.
namespace arcsim::reports {

// The slowest thing that a job waited for. The later ones take longer, as a rule.
enum class WaitCause { kAssignment, kNewRunner, kOtherRunners, kNewNode, kLimit };

struct CalibratedTiming {
  enum class Source { kMeasured, kFitted, kScenario, kDefault };

  std::string name;
  Source source = Source::kDefault;
  // As a scenario writes it. Null for a default.
  Json value;
  // How many things in the dump it was measured on, or how many jobs it was fitted to.
  std::size_t samples = 0;
  // It was measured, but is too short for times in whole seconds to show.
  bool is_too_short = false;
  // The rest is for a fitted one: what those jobs waited for, and the timings that are also part of
  // that wait and are not known, so that it makes up for their errors.
  WaitCause cause = WaitCause::kAssignment;
  Strings stands_in_for;
};

// A reason to trust the timings less.
struct Caveat {
  enum class Code {
    // `count` jobs, with the labels in `subject`, start on no scale set of the scenario.
    kJobsNeverStart,
    // `subject` ran `count` jobs at once in the history, and its maxRunners is `limit`.
    kHistoryExceedsLimit,
    // `count` jobs of `subject` queued behind `limit` running ones, which the scenario would not.
    kLimitNotInScenario,
    // The scenario adds no node. The dump shows that `count` were added.
    kNodesDoNotScale,
    // Too few of the fitted jobs waited for a node or an image.
    kFewNodeWaits,
    // Too few of them waited for a new runner to show how long one takes.
    kFewNewRunners,
    // About one in twenty of the held-out jobs waited far longer than the others.
    kSteepTail,
    // The fitted timing in `subject` is implausibly long, varies too much, or is nearly zero.
    kTooLong,
    kTooWide,
    kAtZero,
    // Only `count` jobs were left to check the fit on.
    kFewJobs,
    // The timings in `subject` were measured on few samples.
    kFewSamples,
    kDumpHasNoEvents,
    kDumpShowsNothing,
  };

  Code code;
  std::string subject;
  std::int64_t count = 0;
  std::int64_t limit = 0;
};

struct Calibration {
  // Whether the held-out waits are within 15% of the recorded ones, or within the one second that
  // a history's times can be out by.
  static bool IsClose(const RecordedWaits& waits) { return waits.AreWithin(0.15, 1); }

  std::string file;
  std::string name;
  std::vector<CalibratedTiming> timings;
  bool has_dump = false;
  // The first jobs of the history, which the fit saw.
  std::size_t fitted_jobs = 0;
  // The rest, under the timings that the scenario had and under these.
  RecordedWaits before;
  RecordedWaits after;
  std::map<std::string, RecordedWaits> after_by_scale_set;
  std::vector<Caveat> caveats;
  Strings notes;
};

// The whole of it is YAML that a scenario can hold: a `timings` block, and comments.
std::string ShowCalibration(const Calibration& calibration);
Json ToJson(const Calibration& calibration);

}  // namespace arcsim::reports
