#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/runtime/events.h"
#include "fakes/github/job_spec.h"
#include "fakes/github/state/pool.h"

namespace arcsim::github {

// A job that has not ended.
struct Job {
  std::int64_t id() const { return record.id; }

  JobSpec spec;
  event::Job record;
  std::string guid;
  // Set from its offer or assignment on.
  std::shared_ptr<Pool> pool;
  std::int64_t runner_id = 0;
  std::size_t requeues = 0;
  // It was sent to a runner that has hung, and is still assigned until the service gives up.
  bool awaits_pickup = false;
  Timer next_stage;
  // The limit on its time in the queue, and then on its time running.
  Timer time_limit;
};

inline constexpr std::string_view kJobName = "build";

// What a listener is told of a job in one of its scale sets. `result` is for JobCompleted.
Json JobMessage(const Job& job, std::string_view type, std::string_view result, Time now);

}  // namespace arcsim::github
