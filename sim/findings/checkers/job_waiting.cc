// Finds jobs that have waited too long.

#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class JobWaitingChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Snapshot& /*snapshot*/) override {
    const auto* job = std::get_if<event::Job>(&happened);
    if (job == nullptr) return;
    for (auto& [group, ids] : overdue_) ids.erase(job->id);
    if (job->started || job->completed) {
      waiting_.erase(job->id);
    } else {
      waiting_.insert(job->id);
    }
  }

  void Report(const Snapshot& snapshot, FindingList& findings) override {
    for (; !waiting_.empty(); waiting_.erase(waiting_.begin())) {
      const event::Job& job = snapshot.state().jobs().unfinished().at(*waiting_.begin());
      if (!snapshot.HasPassed(snapshot.thresholds().job_waiting, job.queued)) break;
      overdue_[{job.runs_on, job.scale_set, job.state}].insert(job.id);
    }
    for (const auto& [group, ids] : overdue_) {
      if (ids.empty()) continue;
      const event::Job& job = snapshot.state().jobs().unfinished().at(*ids.begin());
      findings.Add({.object = JobAndLabels(job),
                    .symptom = job.state == event::JobState::kQueued
                                   ? reports::Symptom{"job-queued"}
                                   : reports::Symptom{"job-assigned"},
                    .since = job.queued,
                    .why = ExplainJobWaiting(snapshot, job),
                    .count = std::ssize(ids)});
    }
  }

 private:
  // The waiting jobs that are not yet in overdue_. A job that was queued later has a higher id.
  std::set<std::int64_t> waiting_;
  // Jobs with the same labels, scale set and state have the same cause, so only one is explained.
  std::map<std::tuple<Strings, std::string, event::JobState>, std::set<std::int64_t>> overdue_;
};

}  // namespace

std::unique_ptr<Checker> MakeJobWaitingChecker() { return std::make_unique<JobWaitingChecker>(); }

}  // namespace arcsim::sim
