#pragma once

#include <optional>
#include <set>
#include <vector>

#include "reports/bench/bench_results.h"
#include "sim/history/latency.h"
#include "sim/history/state.h"

namespace arcsim::sim {

// Measures a run in a window that starts `warm_up` after the first job is queued. It must be made
// as the scenario starts, and may be read after the world is gone.
class BenchMeter {
 public:
  BenchMeter(Time now, Trace& trace, const State& state, Duration warm_up);
  BenchMeter(const BenchMeter&) = delete;
  BenchMeter& operator=(const BenchMeter&) = delete;

  // For a run that has lasted this long.
  reports::Figures Read(Duration elapsed) const;

 private:
  // How many nodes or idle runners there are, and their hours in the window so far.
  struct Usage {
    std::int64_t count = 0;
    Time since;
    double hours = 0;
  };

  void OnEvent(Time now, const event::Any& happened);
  void OnJob(Time now, const event::Job& job);
  void OnContainer(const event::Container& container);
  void SetCount(Usage& usage, Time now, std::int64_t count) const;
  void AddWaits(reports::Figures& figures, Time end) const;

  const State& state_;
  Time began_;
  Duration warm_up_;
  Time window_start_ = Time::max();
  LatencyMeter latency_;
  std::int64_t last_job_ = 0;
  std::int64_t jobs_ = 0;
  std::optional<Time> first_queued_;
  std::set<std::int64_t> idle_runners_;
  Usage idle_;
  Usage nodes_;
  std::set<std::string> arc_pods_;
  std::int64_t api_requests_ = 0;
  std::int64_t github_calls_ = 0;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
