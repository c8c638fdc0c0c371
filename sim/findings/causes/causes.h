#pragma once

#include <optional>
#include <string>

#include "sim/findings/remedies.h"
#include "sim/findings/snapshot.h"

// The questions that checkers share. Each answer follows its causes down to the root cause.
namespace arcsim::sim {

// job.cc. Follows a job's way to a runner, and stops at the first stage that is broken: scale set,
// listener, GitHub's assignment, runner set, runner, pod.
Explanation ExplainJobWaiting(const Snapshot& snapshot, const event::Job& job);
Explanation ExplainRunnerSetGone(const scaleset::Listener& listener);
// Nothing if the set has as many runners as it wants.
std::optional<Explanation> ExplainRunnersMissing(const Snapshot& snapshot,
                                                 const scaleset::RunnerSet& set);
// A job as the object of a finding or a cause.
std::string JobAndLabels(const event::Job& job);

// labels.cc. For a job whose labels no AutoscalingRunnerSet has.
Explanation ExplainLabelsUnmatched(const Snapshot& snapshot, const event::Job& job);
bool CanRunJob(const scaleset::ScaleSet& scale_set, const event::Job& job);
// The wanted labels that are not offered, ignoring case.
Strings MissingLabels(const Strings& offered, const Strings& wanted);

// listener.cc. Nothing if the scale set has a listener that is polling GitHub.
std::optional<Explanation> ExplainListenerNotPolling(const Snapshot& snapshot,
                                                     const scaleset::ScaleSet& scale_set);
// For a listener that keeps failing. Nothing unless another install, or an upgrade, is the cause.
std::optional<Explanation> ExplainListenerAbandoned(const Snapshot& snapshot,
                                                    const scaleset::Listener& listener,
                                                    const std::string& error);
// For a listener that GitHub refuses because the scale set has a session already.
Explanation ExplainSessionConflict(const Snapshot& snapshot, const scaleset::Listener& listener);

// runner.cc. For an EphemeralRunner or a legacy Runner. Nothing if it is online.
std::optional<Explanation> ExplainRunnerNotOnline(const Snapshot& snapshot,
                                                  const kube::Object& runner);
// Nothing unless the error, which a runner's pod logged, says that GitHub no longer knows the
// runner.
std::optional<Remedy> RemedyForDeletedRegistration(const Snapshot& snapshot, const kube::Key& pod,
                                                   const std::string& error);

// pod.cc. Nothing if all its containers are running.
std::optional<Explanation> ExplainPodNotRunning(const Snapshot& snapshot, const scaleset::Pod& pod);
// When the last of its containers started. A pod may have waited long for a node or a volume.
Time RunningSince(const kube::Object& pod);
Explanation ExplainTermination(const Snapshot& snapshot, const Termination& termination);
// Only how it ended, without the causes behind that.
Cause TerminationCause(const Termination& termination);
// `why`, with the crash, eviction or deletion that last ended a pod of this name as its origin, if
// there has been one since that time.
Explanation WithInterruption(const Snapshot& snapshot, const kube::Key& pod, Time since,
                             Explanation why);

// release_errors.cc. `why` ends with an error that is about one of ARC's objects. If the running
// release is the real cause of that, or has another remedy, the result says so.
Explanation BlameRelease(const Snapshot& snapshot, const kube::Object& object, Explanation why);
Remedy RemedyForPanic(const Snapshot& snapshot, const kube::Key& pod, const std::string& error);

// storage.cc. Nothing unless one of its claims is known to be stuck.
std::optional<Explanation> ExplainClaimsNotUsable(const Snapshot& snapshot,
                                                  const kube::Object& pod);

// quota.cc. Nothing unless a ResourceQuota's status shows that the runner's pod cannot fit.
std::optional<Explanation> ExplainQuotaFull(const Snapshot& snapshot,
                                            const scaleset::Runner& runner);

// controller.cc. Why the controller has not done what one of ARC's objects needs.
Explanation ExplainNotReconciled(const Snapshot& snapshot, const kube::Object& object);
// Nothing if a controller is running and watches the object's namespace, or a dump cannot tell.
std::optional<Explanation> ExplainNoController(const Snapshot& snapshot,
                                               const kube::Object& object);
Explanation ExplainScaleSetDeleted(const Snapshot& snapshot,
                                   const LifecycleHistory::Deletion& deletion);
// The GitHub call for a scale set that has been failing for longest, if any is failing.
std::optional<Explanation> ExplainFailingCalls(const Snapshot& snapshot,
                                               const std::string& scale_set);

// deletion.cc. Why an object that is being deleted is still there. Nothing if it is only waiting
// for a running job.
std::optional<Explanation> ExplainDeletionStuck(const Snapshot& snapshot,
                                                const kube::Object& object);

// Where a chain ends if the next cause would be among objects that a dump does not list.
inline Explanation NotInDump(const kube::Object& object, const kube::Resource& kind) {
  return Inconclusive({"kind-not-in-dump", KindAndName(object), {{"kind", kind.plural}}},
                      {"dump-more"});
}

}  // namespace arcsim::sim
