#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/kube/object.h"
#include "core/runtime/trace.h"
#include "reports/results.h"

namespace arcsim::sim {

// The place, from 0, of the nearest-rank percentile among `count` sorted values.
std::size_t PercentileRank(int percent, std::size_t count);

// Measures how long each job waits for its runner, and splits each wait into stages that add up to
// it. The stages follow the making of the runner that took the job; whatever of that was done before
// the job needed it counts as no time.
class LatencyMeter {
 public:
  explicit LatencyMeter(Trace& trace);
  LatencyMeter(const LatencyMeter&) = delete;
  LatencyMeter& operator=(const LatencyMeter&) = delete;

  // Over the jobs that have started.
  reports::Latency Summary() const;

 private:
  // When each step in the making of a runner was done.
  struct Making {
    Time asked_for;
    Time created;
    Time pod_created;
    Time scheduled;
    Time container_started;
  };

  // When a scale set had as many jobs as it may have runners.
  class Saturation {
   public:
    void SetLimit(Time now, std::optional<std::int64_t> limit);
    void AddJobs(Time now, int jobs);
    Duration TotalUntil(Time time) const;

   private:
    struct Spell {
      Time from;
      Time to;
      Duration total_before;
    };

    std::optional<std::int64_t> limit_;
    std::int64_t jobs_ = 0;
    std::vector<Spell> spells_;
  };

  void Take(Time now, const event::Any& happened);
  void Note(Time now, const event::ObjectChanged& change);
  void Note(Time now, const event::Job& job);
  void Measure(const event::Job& job);

  std::map<kube::Key, Time> last_scaled_;
  std::map<std::string, Making> makings_;
  std::map<std::string, Saturation> saturations_;
  std::map<std::int64_t, std::string> scale_set_of_job_;
  std::vector<Duration> waits_;
  std::array<double, reports::kLatencyStages.size()> stage_seconds_{};
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
