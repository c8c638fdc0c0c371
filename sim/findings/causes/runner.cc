// Why a runner is not online.

#include <fmt/format.h>

#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

std::string Replace(const kube::Object& runner) {
  return fmt::format("delete the {}, and ARC will make another", runner.kind());
}

Explanation WhyFailed(const Inquiry& inquiry, const kube::Object& runner) {
  const std::string report = "ARC gave it up with: " + Text(runner.status(), "message");
  const Ending* ending = inquiry.lives().LastEnding(runner.key());
  Explanation why = ending != nullptr ? WhyEnded(inquiry, runner.key(), *ending).Behind(report)
                                      : FromReport(report);
  why.remedy += "; then " + Replace(runner);
  return why.Behind("it is Failed, and a Failed runner keeps its place");
}

Explanation WhyNoPod(const Inquiry& inquiry, const kube::Object& runner) {
  for (const auto& [kind, failing] : inquiry.evidence().failing_requests()) {
    const event::ApiRequest& request = failing.request;
    if (request.verb == "create" && request.resource == "pods" && request.ns == runner.ns() &&
        inquiry.IsCurrent(&failing.trouble)) {
      return FromError("creating one", failing.trouble);
    }
  }
  Explanation why = WhyUnattended(inquiry, runner);
  const Ending* ending = inquiry.lives().LastEnding(runner.key());
  if (!why.tentative || ending == nullptr || !inquiry.HasPassed(kLongestQuiet, ending->time)) {
    return why;
  }
  return {{fmt::format("the controller has not tried again since the last one ended ({}), as "
                       "0.12.0 sets no timer for that",
                       ending->how)},
          "use 0.12.1 or later, or " + Replace(runner)};
}

Explanation WhyOfflineAfterJob(const Inquiry& inquiry, const kube::Object& runner,
                               const kube::Object& pod, const Lives::Runner& life) {
  const event::Job& job = inquiry.state().jobs().at(life.job);
  if (pod.uid() != life.job_pod) {
    return {{fmt::format("its single-use credentials were spent on job {} by an earlier pod, which "
                         "ARC replaced without checking for that",
                         job.id)},
            Replace(runner)};
  }
  if (!job.completed) {
    return {{fmt::format("its runner stopped answering during job {}", job.id)}, Replace(runner)};
  }
  return {.causes = {fmt::format("its job {} is over ({}), but its runner has not exited, and ARC "
                                 "waits for that",
                                 job.id, job.result)},
          .remedy = Replace(runner),
          .tentative = !inquiry.HasPassed(kLongestQuiet, *job.completed)};
}

Explanation WhyOffline(const Inquiry& inquiry, const kube::Object& runner, const kube::Object& pod,
                       const Lives::Runner& life) {
  if (life.job != 0 && runner.kind() == "EphemeralRunner") {
    return WhyOfflineAfterJob(inquiry, runner, pod, life);
  }
  if (const Trouble* error = inquiry.evidence().LastError(pod.key())) {
    return FromError("its runner", *error);
  }
  if (life.registration && life.registration->removed) {
    return {{"GitHub dropped its registration without telling it, and ARC looks only at the pod"},
            Replace(runner)};
  }
  if (!inquiry.HasPassed(kLongestQuiet, pod.created())) {
    return {.causes = {"it is still connecting"},
            .remedy = "wait, or keep runners ready with minRunners",
            .tentative = true};
  }
  if (life.was_online) {
    return {{"its runner has stopped answering, and ARC looks only at the pod"}, Replace(runner)};
  }
  if (FindItem(At(pod.spec(), "containers"), "name", "runner").is_null()) {
    return {{"it has no container named runner, the only one that ARC gives credentials to"},
            "name the runner's container `runner`"};
  }
  return {{"its container has never tried to connect"},
          "check that the container `runner` starts the runner, as /home/runner/run.sh does"};
}

std::optional<Explanation> WhyNotOnline(const Inquiry& inquiry, const kube::Object& runner) {
  const Lives::Runner* life = inquiry.lives().RunnerNamed(runner.name());
  if (life == nullptr) return std::nullopt;
  const auto& registration = life->registration;
  if (registration && registration->online && !registration->removed) return std::nullopt;
  const kube::Object* pod = inquiry.state().Find("Pod", runner.key());
  if (pod == nullptr) {
    if (Text(runner.status(), "phase") == "Failed" && Has(runner.status(), "message")) {
      return WhyFailed(inquiry, runner);
    }
    return WhyNoPod(inquiry, runner).Behind("it has no pod");
  }
  if (auto why = WhyNotRunning(inquiry, *pod)) return why;
  return WhyOffline(inquiry, runner, *pod, *life)
      .Behind(registration && !registration->removed
                  ? "its pod is Running, but GitHub sees it as offline"
                  : "its pod is Running, but GitHub has no such runner");
}

}  // namespace

std::optional<Explanation> WhyUnfit(const Inquiry& inquiry, const kube::Object& runner) {
  std::optional<Explanation> why = WhyNotOnline(inquiry, runner);
  // Between attempts nothing looks wrong, and it is the last attempt that tells.
  const Ending* failed = inquiry.lives().FailedStart(runner.name());
  if (why && why->tentative && failed != nullptr &&
      !inquiry.HasPassed(kLongestRetry, failed->time)) {
    return WhyEnded(inquiry, runner.key(), *failed)
        .Behind("each pod ends before it can take a job");
  }
  return why;
}

}  // namespace arcsim::sim
