#include "sim/commands/check/upgrade_meter.h"

namespace arcsim::check {

UpgradeMeter::UpgradeMeter(Trace& trace, Time now)
    : subscription_(trace.On<event::Job>([this, began = now](Time /*now*/, const event::Job& job) {
        if (job.queued >= began) jobs_.insert_or_assign(job.id, job);
      })) {}

void UpgradeMeter::Measure(Time now, reports::UpgradeCost& cost) const {
  cost.jobs = std::ssize(jobs_);
  for (const auto& [id, job] : jobs_) {
    if (job.completed ? job.result != "succeeded" : !job.started) ++cost.jobs_lost;
    const Duration wait = job.started.value_or(job.completed.value_or(now)) - job.queued;
    cost.longest_wait = std::max(cost.longest_wait, wait);
  }
}

}  // namespace arcsim::check
