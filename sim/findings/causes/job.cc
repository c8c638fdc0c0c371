// Where a job is held up on its way through a scale set.

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/releases/listener_traits.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/running_release.h"

namespace arcsim::sim {
namespace {

std::vector<scaleset::Runner> RunnersHoldingSlots(const Snapshot& snapshot,
                                                  const scaleset::RunnerSet& set) {
  std::vector<scaleset::Runner> runners = snapshot.RunnersOf(set);
  std::erase_if(runners, [](const scaleset::Runner& runner) {
    return runner.IsBeingDeleted() || runner.phase() == names::kSucceeded;
  });
  return runners;
}

bool HasActedOnLastPatch(const Snapshot& snapshot, const scaleset::RunnerSet& set) {
  const std::string patch_id = std::to_string(set.patch_id());
  const auto made_for_it = [&](const scaleset::Runner& runner) {
    return runner.annotation(names::kPatchIdAnnotation) == patch_id;
  };
  return set.patch_id() != 0 && (set.cleanup_patch_id() == set.patch_id() ||
                                 std::ranges::any_of(snapshot.RunnersOf(set), made_for_it));
}

bool NeverAcquires(const releases::Release& release) {
  return releases::ListenerTraitsOf(release).ignores_available_jobs;
}

bool AcknowledgesFirst(const releases::Release& release) {
  const releases::ListenerTraits traits = releases::ListenerTraitsOf(release);
  return traits.scaleset_listener && !traits.acknowledges_last;
}

bool ScalesDownOnEmptyPoll(const releases::Release& release) {
  return releases::ListenerTraitsOf(release).empty_poll_means_no_jobs;
}

// Follows one job through a scale set whose listener is polling GitHub.
class WaitingJob {
 public:
  WaitingJob(const Snapshot& snapshot, const event::Job& job, const scaleset::ScaleSet& scale_set)
      : snapshot_(snapshot),
        job_(job),
        scale_set_(scale_set),
        activity_(snapshot.errors().ActivityOf(scale_set.github_name())) {}

  Explanation Explain() const {
    const scaleset::Listener listener = *snapshot_.ListenerOf(scale_set_);
    const auto set = snapshot_.FindRunnerSet({scale_set_.ns(), listener.runner_set_name()});
    if (!set) return ExplainRunnerSetGone(listener);
    return job_.state == event::JobState::kQueued ? ExplainQueued(*set) : ExplainAssigned(*set);
  }

 private:
  bool ReachesMaxRunners(std::int64_t runners) const {
    return scale_set_.max_runners() && runners >= *scale_set_.max_runners();
  }

  Explanation ExplainQueued(const scaleset::RunnerSet& set) const {
    const std::string object = KindAndName(scale_set_);
    if (!job_.scale_set.empty()) return ExplainNotAcquired();
    if (const auto* held = FindIn(snapshot_.state().scale_sets(), scale_set_.id().value_or(0))) {
      if (const Strings missing = MissingLabels(held->labels, job_.runs_on); !missing.empty()) {
        const Strings* sent = snapshot_.lifecycles().LabelsSentFor(held->id);
        const Json name = {{"label", held->name}};
        const Explanation why =
            sent != nullptr && MissingLabels(*sent, missing).empty()
                ? Explanation({"server-dropped-labels", object}, {"write-runs-on", name})
                : Explanation({"labels-sent-once", object}, {"write-runs-on-or-reinstall", name});
        return why.LeadingTo(
            {"github-lacks-labels", object, {{"scaleSet", held->name}, {"labels", missing}}});
      }
    }
    // A full scale set has a free slot for a moment after each job ends, until the next is
    // assigned.
    const bool slot_just_freed = scale_set_.max_runners() && activity_.last_job_end &&
                                 !snapshot_.HasPassed(kMaxNormalDelay, *activity_.last_job_end);
    if (ReachesMaxRunners(std::ssize(activity_.jobs)) || slot_just_freed)
      return ExplainAtMaxRunners(set);
    return {{"job-not-assigned", object},
            {"check-repository-scope", {{"githubConfigUrl", scale_set_.github().url()}}}};
  }

  // Nothing if the listener's release is not modelled.
  std::optional<releases::Release> ListenerRelease() const {
    const auto pod = snapshot_.FindPod(snapshot_.ListenerOf(scale_set_)->key());
    return pod ? ReleaseOf(*pod) : std::nullopt;
  }

  Explanation ExplainNotAcquired() const {
    const Cause not_acquired{"job-not-acquired", KindAndName(scale_set_)};
    if (const auto fix = FixingRelease(ListenerRelease(), NeverAcquires)) {
      return Explanation({"listener-never-acquires", not_acquired.object},
                         {"use-later-release", *fix})
          .LeadingTo(not_acquired);
    }
    const kube::Key listener = snapshot_.ListenerOf(scale_set_)->key();
    const Termination* last = snapshot_.lifecycles().LastTermination(listener);
    const auto fix = FixingRelease(ListenerRelease(), AcknowledgesFirst);
    if (!fix || last == nullptr || last->time < job_.queued)
      return {not_acquired, {"cancel-and-rerun-job"}};
    return WithInterruption(
               snapshot_, listener, job_.queued,
               {{"offer-lost", not_acquired.object}, {"rerun-and-acknowledge-last", *fix}})
        .LeadingTo(not_acquired);
  }

  Explanation ExplainAtMaxRunners(const scaleset::RunnerSet& set) const {
    const Cause full{
        "at-max-runners", KindAndName(scale_set_), {{"maxRunners", *scale_set_.max_runners()}}};
    const auto why = ExplainRunnersNotOnline(set);
    if (why && !why->inconclusive) return why->LeadingTo(full);
    return {full, {"raise-max-runners"}};
  }

  Explanation ExplainAssigned(const scaleset::RunnerSet& set) const {
    const std::optional<Explanation> why = ExplainRunnersNotOnline(set);
    const bool just_assigned =
        job_.assigned && !snapshot_.HasPassed(kMaxNormalDelay, *job_.assigned);
    if (why && !(why->inconclusive && just_assigned)) return *why;
    if (ReachesMaxRunners(set.replicas())) return ExplainAtMaxRunners(set);
    if (just_assigned) return {{"job-just-assigned", JobAndLabels(job_)}, {"wait-for-runner"}};
    if (set.replicas() < std::ssize(activity_.jobs)) {
      return ExplainTargetTooLow().LeadingTo(
          {"too-few-runners-requested",
           KindAndName(set),
           {{"runners", set.replicas()}, {"jobs", activity_.jobs.size()}}});
    }
    return {{"job-not-delivered", JobAndLabels(job_)}, {"cancel-and-rerun-job"}};
  }

  Explanation ExplainTargetTooLow() const {
    const std::string object = KindAndName(scale_set_);
    if (const auto fix = FixingRelease(ListenerRelease(), ScalesDownOnEmptyPoll))
      return {{"empty-poll-scaled-down", object}, {"use-later-release", *fix}};
    return {{"statistics-too-low", object}, {"work-around-statistics"}};
  }

  // Nothing if the set has as many runners as it wants, and all are online.
  std::optional<Explanation> ExplainRunnersNotOnline(const scaleset::RunnerSet& set) const {
    std::optional<Explanation> found;
    for (const scaleset::Runner& runner : RunnersHoldingSlots(snapshot_, set)) {
      const auto why = ExplainRunnerNotOnline(snapshot_, runner);
      if (!why || (found && why->inconclusive)) continue;
      found = why->LeadingTo({"runner-holds-slot", KindAndName(runner)});
      if (!why->inconclusive) return found;
    }
    const std::optional<Explanation> missing = ExplainRunnersMissing(snapshot_, set);
    return missing ? missing : found;
  }

  const Snapshot& snapshot_;
  const event::Job& job_;
  const scaleset::ScaleSet& scale_set_;
  const ErrorHistory::GitHubActivity& activity_;
};

}  // namespace

Explanation ExplainJobWaiting(const Snapshot& snapshot, const event::Job& job) {
  std::optional<Explanation> not_polling;
  for (const scaleset::ScaleSet& scale_set : snapshot.ScaleSets()) {
    if (!CanRunJob(scale_set, job)) continue;
    auto why = ExplainListenerNotPolling(snapshot, scale_set);
    if (!why) return WaitingJob(snapshot, job, scale_set).Explain();
    if (!not_polling) not_polling = std::move(why);
  }
  return not_polling ? *std::move(not_polling) : ExplainLabelsUnmatched(snapshot, job);
}

Explanation ExplainRunnerSetGone(const scaleset::Listener& listener) {
  return {{"listener-runner-set-gone",
           KindAndName(listener),
           {{"runnerSet", listener.runner_set_name()}}},
          {"delete-listener"}};
}

std::optional<Explanation> ExplainRunnersMissing(const Snapshot& snapshot,
                                                 const scaleset::RunnerSet& set) {
  const std::int64_t runners = std::ssize(RunnersHoldingSlots(snapshot, set));
  if (runners >= set.replicas()) return std::nullopt;
  Explanation why = ExplainNotReconciled(snapshot, set);
  const Termination* failed = snapshot.lifecycles().FailedStart(set.name() + "-runner-");
  if (why.inconclusive && failed != nullptr && snapshot.IsRecent(kMaxNormalDelay, failed->time)) {
    why = ExplainTermination(snapshot, *failed).LeadingTo({"pods-end-early", KindAndName(set)});
  }
  if (why.inconclusive && HasActedOnLastPatch(snapshot, set)) {
    why = Inconclusive({"awaits-next-patch", KindAndName(set)}, {"wait-for-next-patch"});
  }
  return why.LeadingTo(
      {"runners-missing", KindAndName(set), {{"runners", runners}, {"replicas", set.replicas()}}});
}

std::string JobAndLabels(const event::Job& job) {
  return fmt::format("Job {} on {}", job.id, Join(job.runs_on, ", "));
}

}  // namespace arcsim::sim
