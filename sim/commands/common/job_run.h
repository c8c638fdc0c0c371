#pragma once

#include <functional>

#include "sim/scenario/simulate.h"

namespace arcsim::sim {

struct JobRunOptions {
  // Once all jobs are queued, the run gives up on those that wait if none has run for this long.
  Duration patience = 1h;
  Player play = Simulate;
  SimulateOptions simulate{.keep_digest = false};
};

struct JobRunHooks {
  // Before the first step.
  std::function<void(StepContext&)> begin;
  // After the last, or after one that failed. It is called only if `begin` was.
  std::function<void(StepContext&)> end;
  // Whether the run need wait for no more jobs.
  std::function<bool()> has_enough = [] { return false; };
};

// Plays a scenario, and then lets time pass until its jobs have ended and their runners are gone.
Outcome PlayUntilJobsEnd(Scenario scenario, const JobRunOptions& options, const JobRunHooks& hooks);

// Makes `work` the start of the first step. A new step would shift the indexes that `since` refers
// to.
void DoFirst(Scenario& scenario, Action work);

// Makes a step do nothing.
void Skip(Step& step);

}  // namespace arcsim::sim
