#include "fakes/github/state/jobs.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::github {
namespace {

using event::JobState;

constexpr std::string_view kSucceeded = "succeeded";
constexpr std::string_view kFailed = "failed";
constexpr std::string_view kCanceled = "canceled";

}  // namespace

std::int64_t Jobs::Queue(JobSpec spec) {
  const std::int64_t id = ++last_id_;
  Job& job = jobs_[id];
  job.record = {.id = id, .runs_on = spec.runs_on, .queued = context_.clock.Now()};
  job.spec = std::move(spec);
  if (!job.spec.repository.empty()) by_repository_[Lower(job.spec.repository)].insert(id);
  context_.trace.Emit(job.record);

  if (const auto& timeout = context_.parameters.queue_timeout) {
    job.time_limit =
        context_.clock.After(*timeout, [this, &job] { End(job, kFailed, kCauseNeverStarted); });
  }
  RouteAfter(job, context_.timings.assign.Sample(context_.random));
  return id;
}

bool Jobs::Cancel(std::int64_t id) {
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) return false;
  if (found->second.runner_id != 0) dispatcher_.CancelJob(found->second.runner_id);
  End(found->second, kCanceled, kCauseCanceled);
  return true;
}

void Jobs::Finish(std::int64_t id, std::string_view cause) {
  Job& job = jobs_.at(id);
  ARCSIM_CHECK(job.record.state == JobState::kRunning);
  End(job, job.spec.fails || !cause.empty() ? kFailed : kSucceeded, cause);
}

bool Jobs::Acquire(const std::shared_ptr<Pool>& pool, std::int64_t id) {
  if (pool->offered_jobs.erase(id) == 0) return false;
  Assign(jobs_.at(id));
  return true;
}

void Jobs::AddPool(const std::shared_ptr<Pool>& pool) {
  matcher_.AddPool(pool);
  Fill(pool);
}

void Jobs::RemovePool(const std::shared_ptr<Pool>& pool) {
  matcher_.RemovePool(pool);
  for (const std::set<std::int64_t>* held : {&pool->assigned_jobs, &pool->offered_jobs}) {
    while (!held->empty()) Requeue(jobs_.at(*held->begin()), 0s);
  }
}

void Jobs::Fill(const std::shared_ptr<Pool>& pool) {
  StartAssigned(*pool);
  while (HasRoom(*pool)) {
    const std::optional<std::int64_t> id = matcher_.OldestWaitingFor(*pool);
    if (!id) return;
    Job& job = jobs_.at(*id);
    matcher_.RemoveWaiting(*id, job.spec);
    Give(job, pool);
  }
}

const Job* Jobs::Find(std::int64_t id) const {
  const auto found = jobs_.find(id);
  return found == jobs_.end() ? nullptr : &found->second;
}

const std::set<std::int64_t>& Jobs::OfRepository(const std::string& repository) const {
  static const std::set<std::int64_t> none;
  const auto found = by_repository_.find(repository);
  return found == by_repository_.end() ? none : found->second;
}

bool Jobs::HasRoom(const Pool& pool) const {
  if (!pool.scale_set) return !pool.idle_runners.empty();
  const std::int64_t held =
      std::ssize(pool.offered_jobs) + std::ssize(pool.assigned_jobs) + pool.running_jobs;
  return !pool.scale_set->removed &&
         (!context_.parameters.limit_to_capacity || held < pool.scale_set->capacity);
}

void Jobs::RouteAfter(Job& job, Duration delay) {
  job.next_stage = context_.clock.After(delay, [this, &job] { Route(job); });
}

void Jobs::Route(Job& job) {
  std::vector<std::shared_ptr<Pool>> pools = matcher_.PoolsFor(job.spec);
  std::erase_if(pools, [this](const auto& pool) { return !HasRoom(*pool); });
  if (pools.empty()) return matcher_.AddWaiting(job.id(), job.spec);

  // A scale set with no listener is chosen only if there is no other.
  const auto lacks_listener = [](const auto& pool) {
    return pool->scale_set && !pool->scale_set->has_listener();
  };
  if (!std::ranges::all_of(pools, lacks_listener)) std::erase_if(pools, lacks_listener);

  const Pick pick = context_.parameters.scale_set_choice;
  std::size_t chosen = pick == Pick::kOldest ? 0 : pools.size() - 1;
  if (pick == Pick::kRandom) chosen = context_.random.Below(pools.size());
  Give(job, pools[chosen]);
}

void Jobs::Give(Job& job, const std::shared_ptr<Pool>& pool) {
  job.pool = pool;
  if (job.guid.empty()) job.guid = context_.random.Uuid();
  if (const auto& timeout = context_.parameters.assignment_timeout) {
    job.next_stage = context_.clock.After(*timeout, [this, &job] { Expire(job); });
  }
  if (!pool->scale_set) return Assign(job);

  job.record.scale_set = pool->scale_set->name;
  if (context_.parameters.flow == Flow::kAssign) return Assign(job);
  pool->offered_jobs.insert(job.id());
  context_.trace.Emit(job.record);
  PostJobMessage(job, "JobAvailable");
}

void Jobs::Assign(Job& job) {
  job.pool->assigned_jobs.insert(job.id());
  job.record.state = JobState::kAssigned;
  job.record.assigned = context_.clock.Now();
  context_.trace.Emit(job.record);
  PostJobMessage(job, "JobAssigned");
  StartAssigned(*job.pool);
}

void Jobs::StartAssigned(Pool& pool) {
  while (!pool.idle_runners.empty()) {
    const auto next = std::ranges::find_if(
        pool.assigned_jobs, [this](std::int64_t id) { return !jobs_.at(id).awaits_pickup; });
    if (next == pool.assigned_jobs.end()) return;
    Job& job = jobs_.at(*next);
    const std::int64_t runner_id = ChooseRunner(pool);
    const std::optional<Duration>& timeout = context_.parameters.pickup_timeout;
    if (timeout && dispatcher_.SetAsideIfHung(runner_id)) {
      job.awaits_pickup = true;
      job.next_stage = context_.clock.After(*timeout, [this, &job] { Withdraw(job, 0s); });
    } else {
      Start(job, runner_id);
    }
  }
}

void Jobs::Start(Job& job, std::int64_t runner_id) {
  job.pool->assigned_jobs.erase(job.id());
  ++job.pool->running_jobs;
  job.next_stage.Cancel();
  job.time_limit.Cancel();
  if (const auto& timeout = context_.parameters.job_timeout) {
    job.time_limit = context_.clock.After(*timeout, [this, &job] {
      dispatcher_.CancelJob(job.runner_id);
      End(job, kFailed, kCauseRanTooLong);
    });
  }
  job.runner_id = runner_id;
  job.record.runner = dispatcher_.StartJob(runner_id, job);
  job.record.state = JobState::kRunning;
  job.record.started = context_.clock.Now();
  context_.trace.Emit(job.record);
  PostJobMessage(job, "JobStarted");
}

std::int64_t Jobs::ChooseRunner(const Pool& pool) {
  const std::int64_t oldest = *pool.idle_runners.begin();
  const std::int64_t newest = *pool.idle_runners.rbegin();
  const Pick pick = context_.parameters.runner_choice;
  if (pick != Pick::kRandom) return pick == Pick::kOldest ? oldest : newest;
  // By id and not by rank, which would mean walking the set.
  const auto offset = static_cast<std::int64_t>(context_.random.Below(newest - oldest + 1));
  return *pool.idle_runners.lower_bound(oldest + offset);
}

void Jobs::Expire(Job& job) {
  const std::vector<Duration>& delays = context_.parameters.requeue_delays;
  if (job.requeues == delays.size()) return End(job, kCanceled, kCauseNeverStarted);
  Withdraw(job, delays[job.requeues++]);
}

// Takes a job back from its pool, whose listener is told that it was canceled.
void Jobs::Withdraw(Job& job, Duration delay) {
  const std::shared_ptr<Pool> pool = job.pool;
  PostJobMessage(job, "JobCompleted", kCanceled);
  Requeue(job, delay);
  Fill(pool);
}

void Jobs::Requeue(Job& job, Duration delay) {
  LeavePool(job);
  job.awaits_pickup = false;
  job.record.state = JobState::kQueued;
  job.record.assigned.reset();
  job.record.scale_set.clear();
  context_.trace.Emit(job.record);
  RouteAfter(job, delay + context_.timings.assign.Sample(context_.random));
}

void Jobs::LeavePool(Job& job) {
  if (job.record.state == JobState::kRunning) --job.pool->running_jobs;
  job.pool->offered_jobs.erase(job.id());
  job.pool->assigned_jobs.erase(job.id());
  job.pool.reset();
}

void Jobs::End(Job& job, std::string_view result, std::string_view cause) {
  const std::int64_t id = job.id();
  const std::shared_ptr<Pool> pool = job.pool;
  if (pool) {
    const Parameters& parameters = context_.parameters;
    std::string_view spelling = result;
    if (result == kSucceeded) spelling = parameters.success_result;
    if (result == kFailed) spelling = parameters.failure_result;
    PostJobMessage(job, "JobCompleted", spelling);
    LeavePool(job);
  } else {
    matcher_.RemoveWaiting(id, job.spec);
  }
  job.record.state = JobState::kCompleted;
  job.record.result = result;
  job.record.cause = cause;
  job.record.completed = context_.clock.Now();
  context_.trace.Emit(std::move(job.record));

  if (!job.spec.repository.empty()) by_repository_[Lower(job.spec.repository)].erase(id);
  jobs_.erase(id);
  if (pool) Fill(pool);
}

void Jobs::PostJobMessage(const Job& job, std::string_view type, std::string_view result) {
  if (ScaleSet* scale_set = job.pool->scale_set.get(); scale_set != nullptr) {
    Json message = JobMessage(job, type, result, context_.clock.Now());
    // An offer keeps its id, since that is what a listener acquires it by.
    if (context_.parameters.zero_request_ids && type != "JobAvailable") {
      message["runnerRequestId"] = 0;
    }
    if (context_.parameters.omit_assign_times) message.erase("scaleSetAssignTime");
    scale_set->message_queue.Post(message);
  }
}

}  // namespace arcsim::github
