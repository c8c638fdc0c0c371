#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "reports/results.h"
#include "sim/scenario/expectation.h"
#include "sim/scenario/settings.h"

namespace arcsim::sim {

class StepContext;

// What a step does. It returns the error of a refused request, and throws ScenarioFailure for any
// other failure. It holds no state, so a scenario can be played many times, and side by side.
using Action = std::function<Status(StepContext& context, kube::Client& client)>;

struct Step {
  Location location;
  std::string name;
  std::string verb;
  // Whether it is an `expect` or an `always`.
  bool is_assertion = false;
  std::string as;
  std::optional<Pattern> error;
  Action action;
};

// One variant of a scenario on one release, checked and ready to play.
struct Scenario {
  std::string file;
  std::string variant;
  Settings settings;
  std::vector<Step> steps;
  // The steps' expectations, in order. They are known beforehand so that only the history that they
  // will read is kept.
  std::vector<Expectation> expectations;
  // The names of the releases that it installs.
  Strings installs;
  // The `name`, `namespace` and `values` of each install and upgrade.
  std::vector<Json> helm_inputs;
  // The version of the legacy chart, if that is the only chart of ARC that it installs.
  std::string legacy_chart;
  // The versions, image tags and paths of ARC's charts that its steps name, whatever `arc` is.
  std::set<std::string> pinned_versions;
  // Set if it names a release that is not modelled. Its steps are then incomplete, and playing it
  // gives only this error.
  std::optional<InputError> refusal;
  // `check` turns this off, since it reports them itself, at their lines in the user's files.
  bool reports_ignored_values = true;
  // The `ignored-value` findings that --set or --sweep brought about.
  std::vector<reports::Warning> flag_warnings;
  // What was odd in the files that its steps read.
  Strings notes;
  // About how many jobs it queues.
  std::int64_t jobs = 0;
  // For runs in real time. A longer `wait`, or `for` of an expectation or a fault, is shortened to
  // this. Long jobs, and deadlines during which no job changes, are shortened in proportion. The
  // result says so.
  Duration longest_pause = kLongestRun;

  // Whether it has an `expect`, an `always` or an `error`.
  bool CanFail() const;
};

// A result that says only which scenario it is of.
reports::ScenarioResult BlankResult(const Scenario& scenario);
// The same, with the verdict that this error makes it invalid.
reports::ScenarioResult InvalidResult(const Scenario& scenario, const InputError& error);
// The result of a scenario whose verdict is wanted, but which cannot fail.
reports::ScenarioResult CannotFailResult(const Scenario& scenario);

}  // namespace arcsim::sim
