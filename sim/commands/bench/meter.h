#pragma once

#include <map>
#include <set>
#include <vector>

#include "reports/bench/bench_results.h"
#include "sim/commands/bench/node_meter.h"
#include "sim/history/latency.h"
#include "sim/scenario/replayed_jobs.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// Measures a run in a window that starts `warm_up` after the first job is queued. It must be made
// as the scenario starts.
class BenchMeter {
 public:
  BenchMeter(World& world, Duration warm_up);
  BenchMeter(const BenchMeter&) = delete;
  BenchMeter& operator=(const BenchMeter&) = delete;

  // What has been measured until now. It has no result.
  reports::BenchRun Read(const ReplayedJobs& replayed) const;

 private:
  struct RunnerGauges {
    Gauge online;
    Gauge idle;
  };
  using Jobs = std::vector<const event::Job*>;

  void OnEvent(Time now, const event::Any& happened);
  void OnRunner(Time now, const event::Runner& runner);
  void OnContainer(const event::Container& container);
  std::string ScaleSetOf(const event::Job& job) const;
  // `runners` is empty for the jobs of no scale set.
  reports::Figures FiguresOf(const Jobs& jobs, const RunnerGauges& runners,
                             const ReplayedJobs& replayed) const;
  reports::OverTime OverTimeOf(const Jobs& jobs, const Gauge& runners) const;

  const Clock& clock_;
  const State& state_;
  Duration warm_up_;
  Time window_start_ = Time::max();
  LatencyMeter latency_;
  // For each job that has started, its place in the latency meter's waits.
  std::map<std::int64_t, JobWait> wait_of_job_;
  NodeMeter nodes_;
  std::set<std::int64_t> online_runners_;
  std::set<std::int64_t> idle_runners_;
  RunnerGauges all_runners_;
  std::map<std::string, RunnerGauges> runners_by_scale_set_;
  std::set<std::string> arc_pods_;
  std::int64_t api_requests_ = 0;
  std::int64_t github_calls_ = 0;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
