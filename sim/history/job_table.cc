#include "sim/history/job_table.h"

namespace arcsim::sim {

void JobTable::Put(const event::Job& job) {
  if (job.id > last_id()) ended_.resize(job.id);
  if (!job.completed) {
    unfinished_[job.id] = job;
    return;
  }
  unfinished_.erase(job.id);
  const std::size_t suffix = job.runner.rfind('-') + 1;
  const auto outcome = outcomes_.insert(
      {job.runs_on, job.result, job.cause, job.scale_set, job.runner.substr(0, suffix)});
  ended_.at(job.id - 1) = {.outcome = &*outcome.first,
                           .runner_suffix = job.runner.substr(suffix),
                           .queued = job.queued,
                           .assigned = job.assigned.value_or(Time::max()),
                           .started = job.started.value_or(Time::max()),
                           .completed = *job.completed};
}

bool JobTable::contains(std::int64_t id) const {
  return id >= 1 && id <= last_id() &&
         (ended_[id - 1].outcome != nullptr || unfinished_.contains(id));
}

event::Job JobTable::at(std::int64_t id) const {
  const Ended& ended = ended_.at(id - 1);
  if (ended.outcome == nullptr) return unfinished_.at(id);
  const auto if_reached = [](Time time) {
    return time != Time::max() ? std::optional(time) : std::nullopt;
  };
  return {.id = id,
          .runs_on = ended.outcome->runs_on,
          .state = event::JobState::kCompleted,
          .result = ended.outcome->result,
          .cause = ended.outcome->cause,
          .scale_set = ended.outcome->scale_set,
          .runner = ended.outcome->runner_prefix + ended.runner_suffix,
          .queued = ended.queued,
          .assigned = if_reached(ended.assigned),
          .started = if_reached(ended.started),
          .completed = ended.completed};
}

}  // namespace arcsim::sim
