#pragma once

#include <optional>
#include <string>

#include "sim/findings/inquiry.h"

// The questions that checkers share. Each answer follows its causes down to the first error.
namespace arcsim::sim {

// Follows the way to a runner until it finds the break: scale set, listener, GitHub's assignment,
// runner set, runner, pod.
Explanation WhyWaiting(const Inquiry& inquiry, const event::Job& job);
// For a job whose labels no AutoscalingRunnerSet has.
Explanation WhyUnserved(const Inquiry& inquiry, const event::Job& job);
// Whether a job can run on this AutoscalingRunnerSet.
bool Serves(const kube::Object& scale_set, const event::Job& job);
// The wanted labels that are not offered, in any case.
Strings Lacking(const Strings& offered, const Strings& wanted);

// Why an AutoscalingRunnerSet hears of no jobs. Nothing if it does.
std::optional<Explanation> WhyDeaf(const Inquiry& inquiry, const kube::Object& scale_set);
// Why GitHub gives this AutoscalingListener no session.
Explanation WhoHoldsSession(const Inquiry& inquiry, const kube::Object& listener);

// Why an EphemeralRunner or a legacy Runner cannot take a job. Nothing if it is online.
std::optional<Explanation> WhyUnfit(const Inquiry& inquiry, const kube::Object& runner);

// Nothing if all its containers are running.
std::optional<Explanation> WhyNotRunning(const Inquiry& inquiry, const kube::Object& pod);
Explanation WhyEnded(const Inquiry& inquiry, const kube::Key& pod, const Ending& ending);

// Why ARC's controller has not done what this object of ARC's needs.
Explanation WhyUnattended(const Inquiry& inquiry, const kube::Object& object);
// Why an AutoscalingRunnerSet was deleted.
Explanation WhyDeleted(const Inquiry& inquiry, const Lives::Deletion& deletion);
// The GitHub call for a scale set that has been failing for longest, if any is.
std::optional<Explanation> WhyCallsFail(const Inquiry& inquiry, const std::string& scale_set);

// The finalizer on the objects of the scale-set chart.
inline constexpr std::string_view kCleanupProtection = "actions.github.com/cleanup-protection";
// Why an object that is being deleted has not gone. Nothing if it waits only for a running job.
std::optional<Explanation> WhyHeld(const Inquiry& inquiry, const kube::Object& object);

}  // namespace arcsim::sim
