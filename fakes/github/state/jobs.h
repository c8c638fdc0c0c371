#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "fakes/github/state/job.h"
#include "fakes/github/state/matcher.h"

namespace arcsim::github {

// What Jobs needs from Runners. It is an interface because each of the two calls the other.
class JobDispatcher {
 public:
  virtual ~JobDispatcher() = default;
  // Makes this idle runner busy with the job, and returns its name.
  virtual const std::string& StartJob(std::int64_t runner_id, const Job& job) = 0;
  // Takes an idle runner out of use if it has hung, and says whether it had.
  virtual bool SetAsideIfHung(std::int64_t runner_id) = 0;
  // Tells the runner to stop, since GitHub has already ended its job.
  virtual void CancelJob(std::int64_t runner_id) = 0;
};

// Takes each job from the queue, through a pool, to a runner and its end; then forgets it.
class Jobs {
 public:
  Jobs(Context& context, JobDispatcher& dispatcher) : context_(context), dispatcher_(dispatcher) {}

  std::int64_t Queue(JobSpec spec);
  // Returns false if there is no such job.
  bool Cancel(std::int64_t id);
  // For a running job. With a cause it fails; with none it gets the result that it was meant to.
  void Finish(std::int64_t id, std::string_view cause);
  // Assigns a job that is on offer to this pool. Returns whether it was.
  bool Acquire(const std::shared_ptr<Pool>& pool, std::int64_t id);

  void AddPool(const std::shared_ptr<Pool>& pool);
  // Its jobs that have not started go back to the queue.
  void RemovePool(const std::shared_ptr<Pool>& pool);
  // To be called when the pool may have room for more, or an idle runner.
  void Fill(const std::shared_ptr<Pool>& pool);

  const Job* Find(std::int64_t id) const;
  // The ids of the jobs that name this repository, given in lower case.
  const std::set<std::int64_t>& OfRepository(const std::string& repository) const;

 private:
  bool HasRoom(const Pool& pool) const;
  void RouteAfter(Job& job, Duration delay);
  void Route(Job& job);
  void Give(Job& job, const std::shared_ptr<Pool>& pool);
  void Assign(Job& job);
  void StartAssigned(Pool& pool);
  void Start(Job& job, std::int64_t runner_id);
  std::int64_t ChooseRunner(const Pool& pool);
  void Expire(Job& job);
  void Withdraw(Job& job, Duration delay);
  void Requeue(Job& job, Duration delay);
  void LeavePool(Job& job);
  void End(Job& job, std::string_view result, std::string_view cause);
  void PostJobMessage(const Job& job, std::string_view type, std::string_view result = "");

  Context& context_;
  JobDispatcher& dispatcher_;
  Matcher matcher_;
  std::map<std::int64_t, Job> jobs_;
  std::map<std::string, std::set<std::int64_t>> by_repository_;
  std::int64_t last_id_ = 0;
};

}  // namespace arcsim::github
