// Finds jobs that failed because ARC deleted their pod while it was still running them. A pod that
// crashed, was evicted or was deleted by anyone else is not ARC's doing.

#include <fmt/format.h>

#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

bool RunsRunner(const kube::Object& pod) {
  return Has(FindItem(At(pod.status(), "containerStatuses"), "name", "runner"), "state", "running");
}

class KilledJobChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Inquiry& /*known*/) override {
    if (const auto* job = std::get_if<event::Job>(&happened)) {
      if (job->state == event::JobState::kRunning) busy_.insert(job->runner);
      if (job->state != event::JobState::kCompleted) return;
      busy_.erase(job->runner);
      auto deletion = deletions_.extract(job->runner);
      if (deletion && job->result == "failed" && !job->cause.empty())
        killed_.emplace_back(*job, std::move(deletion.mapped()));
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != "pods") return;
    const kube::Object pod = Latest(*change);
    // ARC is known by what it does: it is whoever makes runners' pods.
    if (change->before == nullptr) {
      if (Text(pod.controller(), "kind").ends_with("Runner")) arc_users_.insert(change->user);
      return;
    }
    if (BeginsDeletion(*change) && arc_users_.contains(change->user) &&
        busy_.contains(pod.name()) && RunsRunner(pod)) {
      deletions_[pod.name()] =
          fmt::format("{} deleted {} while it ran the job", change->user, Mention(pod));
    }
  }

  void Report(const Inquiry& /*inquiry*/, FindingList& findings) override {
    for (const auto& [job, deletion] : killed_) {
      findings.Add(
          {.id = "killed-job",
           .object = "Runner " + job.runner,
           .summary = fmt::format("ARC ended job {}", job.id),
           .why = {{job.cause, deletion},
                   "run the job again; ARC spares a busy runner only while its registration "
                   "finalizer is on and GitHub refuses to remove it"},
           .name = job.runner});
    }
  }

 private:
  std::set<std::string> arc_users_;
  std::set<std::string> busy_;
  StringMap deletions_;
  std::vector<std::pair<event::Job, std::string>> killed_;
};

}  // namespace

std::unique_ptr<Checker> MakeKilledJobChecker() { return std::make_unique<KilledJobChecker>(); }

}  // namespace arcsim::sim
