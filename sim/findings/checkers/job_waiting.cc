// Finds jobs that have waited too long.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class JobWaitingChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Inquiry& /*known*/) override {
    const auto* job = std::get_if<event::Job>(&happened);
    if (job == nullptr) return;
    for (auto& [likeness, ids] : overdue_) ids.erase(job->id);
    if (job->started || job->completed) {
      waiting_.erase(job->id);
    } else {
      waiting_.insert(job->id);
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) override {
    for (; !waiting_.empty(); waiting_.erase(waiting_.begin())) {
      const event::Job& job = inquiry.state().jobs().at(*waiting_.begin());
      if (!inquiry.HasPassed(inquiry.thresholds().job_waiting, job.queued)) break;
      overdue_[{job.runs_on, job.scale_set, job.state}].insert(job.id);
    }
    for (const auto& [likeness, ids] : overdue_) {
      if (ids.empty()) continue;
      const event::Job& job = inquiry.state().jobs().at(*ids.begin());
      findings.Add({.id = "job-waiting",
                    .object = fmt::format("Job {} on {}", job.id, Join(job.runs_on, ", ")),
                    .summary = job.state == event::JobState::kQueued
                                   ? "It is still queued at GitHub, and has waited"
                                   : "It is assigned but has no runner, and has waited",
                    .since = job.queued,
                    .why = WhyWaiting(inquiry, job),
                    .count = std::ssize(ids)});
    }
  }

 private:
  // Those not yet known to be overdue. Ids rise with the time of queueing.
  std::set<std::int64_t> waiting_;
  // Jobs that ask for the same and have got as far are held by the same thing.
  std::map<std::tuple<Strings, std::string, event::JobState>, std::set<std::int64_t>> overdue_;
};

}  // namespace

std::unique_ptr<Checker> MakeJobWaitingChecker() { return std::make_unique<JobWaitingChecker>(); }

}  // namespace arcsim::sim
