// Finds jobs that failed for a reason that is neither in their own steps nor ARC's doing: their pod
// was evicted, preempted, reclaimed or ran out of memory, their container could not be run, or they
// reached GitHub's limit.

#include "controller/names/keys.h"
#include "core/base/text.h"
#include "core/base/text_index.h"
#include "fakes/cluster/cluster.h"
#include "fakes/github/runner.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

bool IsOutOfMemory(const kube::Object& pod) {
  return std::ranges::any_of(Items(pod.status(), "containerStatuses"), [](const Json& container) {
    return Text(container, "state", "terminated", "reason") == "OOMKilled";
  });
}

// `user` has just written the pod.
std::optional<Explanation> ExplainDisruption(const kube::Object& pod, const std::string& user) {
  const std::string object = KindAndName(pod);
  if (IsOutOfMemory(pod)) return Explanation({"pod-out-of-memory", object}, {"raise-memory-limit"});
  const Json& condition = FindItem(At(pod.status(), "conditions"), "type", "DisruptionTarget");
  if (Text(condition, "reason") == "PreemptionByScheduler") {
    return Explanation({"pod-preempted", object}, {"raise-priority"});
  }
  if (Text(condition, "reason") != "EvictionByEvictionAPI") return std::nullopt;
  if (user.ends_with(":cluster-autoscaler")) {
    return Explanation({"pod-consolidated", object}, {"forbid-consolidation"});
  }
  return Explanation({"pod-drained", object, {{"user", user}}}, {"drain-after-jobs"});
}

// Nothing unless the job failed for want of Docker, and the container that runs that has ended.
std::optional<Explanation> ExplainDockerNotRunning(const Snapshot& snapshot,
                                                   const event::Job& job) {
  const auto* runner = snapshot.lifecycles().RunnerNamed(job.runner);
  if (runner == nullptr || !Contains(job.cause, "Docker daemon")) return std::nullopt;
  const Termination* end = snapshot.lifecycles().LastTermination(runner->object.second);
  if (end == nullptr || !end->exit_code || end->container == names::kRunnerContainer)
    return std::nullopt;
  return ExplainTermination(snapshot, *end);
}

class FailedJobChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Snapshot& snapshot) override {
    if (const auto* job = std::get_if<event::Job>(&happened)) Note(*job, snapshot);
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || busy_.empty()) return;
    if (change->resource == kube::kPods.plural) NotePod(*change, snapshot);
    if (change->resource == kube::kNodes.plural) NoteNode(Latest(*change), snapshot);
  }

  void Report(const Snapshot& /*snapshot*/, FindingList& findings) override {
    for (const RawFinding& finding : failed_) findings.Add(finding);
  }

 private:
  struct RunningJob {
    // The first thing to strike its runner's pod or its workflow pod.
    std::optional<Explanation> disruption;
    // Why its workflow pod was not running when that was deleted.
    std::optional<Explanation> workflow_pod;
  };

  RunningJob* JobOn(const kube::Object& pod) {
    const std::string& runner = pod.label(github::kRunnerPodLabel);
    const auto found = busy_.find(runner.empty() ? pod.name() : runner);
    return found != busy_.end() ? &found->second : nullptr;
  }

  void NotePod(const event::ObjectChanged& change, const Snapshot& snapshot) {
    const scaleset::Pod pod(Latest(change));
    RunningJob* job = JobOn(pod);
    if (job == nullptr) return;
    if (!job->disruption) job->disruption = ExplainDisruption(pod, change.user);
    if (pod.label(github::kRunnerPodLabel).empty() || !BeginsDeletion(change)) return;
    const scaleset::Pod before((kube::Object(change.before)));
    const Termination* end = snapshot.lifecycles().LastTermination(pod.key());
    if (Has(before.status(), "reason")) {
      const std::string& reason = Text(before.status(), "reason");
      job->workflow_pod = Explanation(
          {"workflow-pod-failed",
           KindAndName(pod),
           {{"reason", reason}, {"error", Text(before.status(), "message")}}},
          reason.starts_with("OutOf") ? Remedy{"make-room-for-workflow-pod"} : RemedyFor(reason));
    } else if (before.phase() == "Pending") {
      job->workflow_pod = ExplainPodNotRunning(snapshot, before);
    } else if (end != nullptr) {
      job->workflow_pod =
          ExplainTermination(snapshot, *end).LeadingTo({"workflow-pod-ended", KindAndName(pod)});
    }
  }

  void NoteNode(const kube::Object& node, const Snapshot& snapshot) {
    if (!Has(FindItem(At(node.spec(), "taints"), "key", cluster::kReclaimTaint))) return;
    for (const auto& [key, pod] : snapshot.state().objects(kube::kPods.kind)) {
      RunningJob* job = Text(pod.spec(), "nodeName") == node.name() ? JobOn(pod) : nullptr;
      if (job == nullptr || job->disruption) continue;
      job->disruption = Explanation({"node-reclaimed", KindAndName(node)}, {"avoid-spot-nodes"});
    }
  }

  static std::optional<Explanation> Explain(const event::Job& job, const RunningJob& run,
                                            const Snapshot& snapshot) {
    const Cause failed = {"job-failed", "Runner " + job.runner, {{"error", job.cause}}};
    if (job.cause == github::kCauseRanTooLong) return Explanation(failed, {"split-job"});
    if (run.disruption) return run.disruption->LeadingTo(failed);
    if (!job.cause.starts_with(github::kCauseRunnerError)) return std::nullopt;
    if (run.workflow_pod) return run.workflow_pod->LeadingTo(failed);
    if (const auto why = ExplainDockerNotRunning(snapshot, job)) return why->LeadingTo(failed);
    return ExplainError(failed, job.cause);
  }

  void Note(const event::Job& job, const Snapshot& snapshot) {
    if (job.state == event::JobState::kRunning) busy_.try_emplace(job.runner);
    if (job.state != event::JobState::kCompleted) return;
    const auto run = busy_.extract(job.runner);
    if (!run || job.result != "failed" || job.cause.empty()) return;
    if (const std::optional<Explanation> why = Explain(job, run.mapped(), snapshot)) {
      failed_.push_back({.object = "Runner " + job.runner,
                         .symptom = {"job-lost", {{"job", job.id}}},
                         .why = *why,
                         .name = job.runner});
    }
  }

  // By the runner's name.
  TextIndex<RunningJob> busy_;
  std::vector<RawFinding> failed_;
};

}  // namespace

std::unique_ptr<Checker> MakeFailedJobChecker() { return std::make_unique<FailedJobChecker>(); }

}  // namespace arcsim::sim
