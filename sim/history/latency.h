#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "controller/scaleset/views/views.h"
#include "core/base/text_index.h"
#include "core/kube/key_index.h"
#include "core/kube/object.h"
#include "core/runtime/trace.h"
#include "reports/results.h"

namespace arcsim::sim {

// The index of the nearest-rank percentile among `count` sorted values.
std::size_t PercentileRank(int percent, std::size_t count);

// One job's time from being queued to being started.
struct JobWait {
  Time queued;
  Duration total{};
  // They add up to the total, and are in the order of reports::kLatencyStages.
  std::array<Duration, reports::kLatencyStages.size()> stages{};
};

// Measures how long each job waits for its runner, and splits each wait into stages. The stages
// follow the startup of the runner that took the job, and any part of that which was done before
// the job needed it counts as zero. docs/bench.md says where each stage ends.
class LatencyMeter {
 public:
  explicit LatencyMeter(Trace& trace);
  LatencyMeter(const LatencyMeter&) = delete;
  LatencyMeter& operator=(const LatencyMeter&) = delete;

  // Of the job that started last.
  const JobWait& last_wait() const { return last_wait_; }
  // Of all the jobs that have started.
  reports::Latency Summary() const;

 private:
  // The intervals of time in which a condition was true.
  class Intervals {
   public:
    void Set(Time now, bool holds);
    Duration Between(Time from, Time to) const { return Until(to) - Until(from); }

   private:
    struct Interval {
      Time from;
      Time to;
      Duration total_before;
    };

    Duration Until(Time time) const;

    std::vector<Interval> intervals_;
  };

  struct ScaleSet {
    // Call it after any change to the counts or the limit.
    void NoteCounts(Time now);

    std::int64_t min_runners = 0;
    std::optional<std::int64_t> max_runners;
    std::int64_t jobs = 0;     // Assigned or running.
    std::int64_t runners = 0;  // That have not ended.
    // The waiting jobs for which the listener has not yet asked for a runner.
    std::set<std::int64_t> awaiting_scale_up;
    Intervals full_of_jobs;
    Intervals full_of_runners;
    Intervals listening;
  };

  // A job that is assigned or running.
  struct Assignment {
    ScaleSet* scale_set = nullptr;
    Time scaled_up = Time::max();
  };

  // When each step of a runner's startup was last done.
  struct RunnerStartup {
    Time created;
    Time pod_created;
    Time scheduled;
    Time container_started;
    std::optional<Time> online;
  };

  void Take(Time now, const event::Any& happened);
  void Note(Time now, const event::Job& job);
  void Note(Time now, const event::ObjectChanged& change);
  void NoteLimits(Time now, const scaleset::ScaleSet& object);
  void NoteRunnerSet(Time now, const event::ObjectChanged& change);
  void NoteRunner(Time now, const event::ObjectChanged& change);
  void NotePod(Time now, const event::ObjectChanged& change);
  ScaleSet* ScaleSetOf(const kube::Object& part);
  RunnerStartup* StartupOf(const std::string& runner);
  void AddWait(const JobWait& wait);
  JobWait Split(const event::Job& job);

  std::map<std::string, ScaleSet> scale_sets_;  // By their names in GitHub.
  std::map<kube::Key, ScaleSet*> scale_sets_by_object_;
  std::map<std::int64_t, Assignment> assignments_;
  TextIndex<RunnerStartup, SharedText> startups_;
  JobWait last_wait_;
  std::vector<Duration> waits_;
  std::array<double, reports::kLatencyStages.size()> stage_seconds_{};
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
