// Finds jobs that failed because ARC deleted their pod while it was still running them. A pod that
// crashed, was evicted or was deleted by anyone else is not ARC's doing.

#include <unordered_set>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "core/base/text_index.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class KilledJobChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Snapshot& /*snapshot*/) override {
    if (const auto* job = std::get_if<event::Job>(&happened)) {
      if (job->state == event::JobState::kRunning) busy_.insert(job->runner);
      if (job->state != event::JobState::kCompleted) return;
      busy_.erase(job->runner);
      auto deletion = deletions_.extract(job->runner);
      if (deletion && job->result == "failed" && !job->cause.empty())
        killed_.emplace_back(*job, std::move(deletion.mapped()));
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != kube::kPods.plural) return;
    const scaleset::Pod pod(Latest(*change));
    // ARC's account can have any name, so it is taken to be whichever user creates runner pods.
    if (change->before == nullptr) {
      if (names::IsRunnerKind(Text(pod.controller(), "kind"))) arc_users_.insert(change->user);
      return;
    }
    if (BeginsDeletion(*change) && arc_users_.contains(change->user) &&
        busy_.contains(pod.name()) && pod.IsRunning(names::kRunnerContainer)) {
      deletions_.insert_or_assign(
          pod.name(), Cause{"busy-pod-deleted", KindAndName(pod), {{"user", change->user}}});
    }
  }

  void Report(const Snapshot& /*snapshot*/, FindingList& findings) override {
    for (const auto& [job, deletion] : killed_) {
      const std::string object = "Runner " + job.runner;
      findings.Add({.object = object,
                    .symptom = {"job-killed", {{"job", job.id}}},
                    .why = Explanation(deletion, {"rerun-killed-job"})
                               .LeadingTo({"job-failed", object, {{"error", job.cause}}}),
                    .name = job.runner});
    }
  }

 private:
  std::set<std::string> arc_users_;
  std::unordered_set<std::string, TextHash> busy_;
  std::map<std::string, Cause> deletions_;
  std::vector<std::pair<event::Job, Cause>> killed_;
};

}  // namespace

std::unique_ptr<Checker> MakeKilledJobChecker() { return std::make_unique<KilledJobChecker>(); }

}  // namespace arcsim::sim
