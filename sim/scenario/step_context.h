#pragma once

#include <deque>
#include <list>
#include <vector>

#include "core/runtime/await.h"
#include "sim/faults/injector.h"
#include "sim/scenario/check.h"
#include "sim/scenario/scenario.h"
#include "sim/world/helm.h"

namespace arcsim::sim {

// Ends a scenario as failed.
struct ScenarioFailure : std::exception {
  explicit ScenarioFailure(reports::Failure what_failed) : failure(std::move(what_failed)) {}

  reports::Failure failure;
};

// For a request of which only the outcome matters.
inline Task<Status> StatusOf(Task<Result<kube::Object>> request) {
  co_return (co_await request).status();
}

// What steps act on. Time passes only through this, which judges the `always` expectations
// once the work of each instant is done, and throws ScenarioFailure when one is broken.
class StepContext {
 public:
  // The scenario's time begins now.
  StepContext(const Scenario& scenario, World& world, const Diagnosis& diagnosis);

  World& world() { return world_; }
  Helm& helm() { return helm_; }
  FaultInjector& faults() { return faults_; }
  const Saved& saved() const { return saved_; }
  Duration elapsed() const { return world_.clock().Now() - began_; }
  const Strings& known_failures() const { return known_failures_; }
  const Strings& notes() const { return notes_; }
  std::vector<reports::Finding> Findings() const {
    return diagnosis_.Findings(world_.clock().Now());
  }

  void BeginStep(std::size_t index);
  // Judges what could be judged only at the end.
  void Finish();

  // These heed the scenario's longest pause, and note what they change. The second gives the factor
  // for the durations of jobs that take this long on average, and for the gaps between them.
  Duration Shortened(Duration pause);
  double JobScale(Duration mean);

  void Wait(Duration duration);
  // Lets time pass until the task is done.
  Status Await(Task<Status> task);
  // Runs a task beside the steps that follow.
  void RunInBackground(Task<> task) { background_.Spawn(std::move(task)); }
  bool has_background_work() const { return !background_.empty(); }
  // Tells the reader of the results something about the step in hand.
  void Note(std::string_view text);

  // These take an index into the scenario's expectations.
  void Expect(std::size_t expectation);
  void Always(std::size_t expectation);
  void Until(std::size_t expectation);

  // The present records that a filter selects. Fails the scenario if there is none.
  std::vector<Record> SelectSome(const Filter& filter);

 private:
  // Does the work of the next instant, or goes to `limit`.
  void Advance(Time limit, const Check* awaited = nullptr);
  Time EndOfPatience(Time since) const;
  void JudgeStanding();
  std::optional<reports::Failure> Pursue(Check& check);
  void Save(const Check& check);
  [[noreturn]] static void FailForHolding(const Expectation& expectation);

  const Scenario& scenario_;
  World& world_;
  const Diagnosis& diagnosis_;
  std::size_t step_ = 0;
  Time began_;
  Saved saved_;
  Helm helm_;
  FaultInjector faults_;
  std::deque<Check> checks_;
  std::list<Check*> standing_;
  Strings known_failures_;
  Strings notes_;
  Time last_job_change_;
  Trace::Subscription job_changes_;
  TaskGroup background_;
};

}  // namespace arcsim::sim
