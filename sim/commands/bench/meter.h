#pragma once

#include <optional>
#include <set>
#include <vector>

#include "reports/bench/bench_results.h"
#include "sim/history/latency.h"
#include "sim/history/state.h"

namespace arcsim::sim {

// Measures a run from `warm_up` after its first job is queued. It may outlive the world, whose
// trace it hears from the start of a scenario.
class BenchMeter {
 public:
  BenchMeter(Time now, Trace& trace, const State& state, Duration warm_up);
  BenchMeter(const BenchMeter&) = delete;
  BenchMeter& operator=(const BenchMeter&) = delete;

  // For a run that has lasted this long.
  reports::Figures Read(Duration elapsed) const;

 private:
  // A number of things, and the hours that they have been there in the window.
  struct Usage {
    std::int64_t count = 0;
    Time since;
    double hours = 0;
  };

  void Take(Time now, const event::Any& happened);
  void Note(Time now, const event::Job& job);
  void Note(const event::Container& container);
  void Change(Usage& usage, Time now, std::int64_t count) const;
  void AddWaits(reports::Figures& figures, Time end) const;

  const State& state_;
  Time began_;
  Duration warm_up_;
  // Of the window.
  Time opening_ = Time::max();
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
