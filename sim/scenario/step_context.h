#pragma once

#include <deque>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include "core/runtime/await.h"
#include "sim/faults/injector.h"
#include "sim/scenario/check.h"
#include "sim/scenario/replayed_jobs.h"
#include "sim/scenario/scenario.h"
#include "sim/world/helm.h"

namespace arcsim::sim {

class CheckAudit;

// Ends a scenario as failed.
struct ScenarioFailure : std::exception {
  explicit ScenarioFailure(reports::Failure what_failed) : failure(std::move(what_failed)) {}

  reports::Failure failure;
};

// For a request of which only the outcome matters.
inline Task<Status> StatusOf(Task<Result<kube::Object>> request) {
  co_return (co_await request).status();
}

// What steps act on. Steps let time pass only through this class. It evaluates the `always`
// expectations once the work of each instant is done, and throws ScenarioFailure if one is broken.
class StepContext {
 public:
  // The scenario's time begins now.
  StepContext(const Scenario& scenario, World& world, const Diagnosis& diagnosis);
  ~StepContext();

  World& world() { return world_; }
  Helm& helm() { return helm_; }
  FaultInjector& faults() { return faults_; }
  ReplayedJobs& replayed_jobs() { return replayed_jobs_; }
  const Saved& saved() const { return saved_; }
  Duration elapsed() const { return world_.clock().Now() - began_; }
  const Strings& known_failures() const { return known_failures_; }
  const Strings& notes() const { return notes_; }
  std::vector<reports::Finding> Findings() const;
  // Replaces the `ignored-value` findings of a release.
  void SetIgnoredValues(const kube::Key& release, std::vector<reports::Finding> findings);

  void BeginStep(std::size_t index);
  // Makes the checks that can be made only at the end, such as that every fault was triggered.
  void Finish();

  // A run in real time has a Scenario::longest_pause. These two shorten what exceeds it, and add a
  // note that says so.
  Duration ShortenPause(Duration pause);
  // The factor for the durations of jobs that take `mean` on average, and for the gaps between
  // them.
  double JobTimeScale(Duration mean);

  void Wait(Duration duration);
  // Lets time pass until the task is done.
  Status Await(Task<Status> task);
  // Runs a task beside the steps that follow.
  void RunInBackground(Task<> task) { background_.Spawn(std::move(task)); }
  bool has_background_work() const { return !background_.empty(); }
  // Adds a note about the current step to the results.
  void Note(std::string_view text);

  // These take an index into the scenario's expectations.
  void Expect(std::size_t expectation);
  void Always(std::size_t expectation);
  void Until(std::size_t expectation);

  // The present records that a filter selects. Fails the scenario if there is none.
  std::vector<Record> SelectAtLeastOne(const Filter& filter);

 private:
  // Does the work of the next instant, or goes to `limit`.
  void Advance(Time limit, const Check* awaited = nullptr);
  // When a run in real time stops waiting for an expectation, since no job has changed for so long.
  Time NoProgressDeadline(Time since) const;
  void EvaluateAlwaysChecks();
  // Lets time pass until the check has held for as long as it must, or its deadline has passed.
  std::optional<reports::Failure> WaitUntilHolds(Check& check);
  void Save(Check& check);
  std::vector<reports::Finding> Findings(const WantsFinding& wants) const;
  [[noreturn]] static void FailAsUnexpectedPass(const Expectation& expectation);

  const Scenario& scenario_;
  World& world_;
  const Diagnosis& diagnosis_;
  std::size_t step_ = 0;
  Time began_;
  Saved saved_;
  Helm helm_;
  FaultInjector faults_;
  std::unique_ptr<CheckAudit> audit_;
  std::deque<Check> checks_;
  std::map<Subject, HistoryLog> history_;
  // By the step from which their history counts.
  std::multimap<std::size_t, Check*> history_starts_;
  // Those of the `always` steps so far.
  std::list<Check*> always_checks_;
  Strings known_failures_;
  Strings notes_;
  ReplayedJobs replayed_jobs_;
  std::map<kube::Key, std::vector<reports::Finding>> ignored_values_;
  Time last_job_change_;
  Trace::Subscription job_changes_;
  Trace::Subscription pruned_fields_;
  TaskGroup background_;
};

}  // namespace arcsim::sim
