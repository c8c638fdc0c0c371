#include "controller/legacy/runner_reconciler.h"

#include <fmt/format.h>

#include "controller/legacy/api.h"
#include "controller/legacy/runner_pod.h"
#include "controller/runtime/patches.h"

namespace arcsim::legacy {
namespace {

using kube::Next;

constexpr Duration kRegistrationTimeout = 10min;
constexpr Duration kCheckInterval = 1min;
constexpr Duration kPodDeletionTimeout = 1min;

// A sidecar keeps the pod running after its runner has exited.
bool HasStopped(const kube::Object& pod) {
  const std::string& phase = Text(pod.status(), "phase");
  const Json& exit =
      At(FindItem(At(pod.status(), "containerStatuses"), "name", "runner"), "state", "terminated");
  return phase == "Succeeded" ||
         (phase == "Running" && !exit.is_null() && Int(exit, "exitCode") == 0);
}

// Sets these fields of `to` from `from`, and removes those that are empty there.
void Mirror(Json& to, const Json& from, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    to[name] = runtime::OmitEmpty(At(from, name));
    if (!Has(to, name)) to.erase(name);
  }
}

}  // namespace

Outcome RunnerReconciler::Reconcile(kube::Object runner) {
  if (const Status valid = Validate(kRunners, runner.json()); !valid.ok()) {
    context_.log().Info("Failed to validate runner spec: " + valid.message());
    co_return Next::Done();
  }
  if (runner.IsBeingDeleted()) co_return co_await Finalize(runner);
  ARCSIM_CO_ASSIGN(runner, context_.Decode(kRunners, runner));
  if (!runner.HasFinalizer(kRunnerFinalizer)) co_return co_await AddFinalizer(runner);
  if (IsRegistrationOnly(runner) && Has(runner.status(), "phase")) {
    co_return co_await RetireRegistrationPod(runner);
  }

  const std::optional<kube::Object> pod = pods_.Find(runner.key());
  if (pod && pod->IsBeingDeleted()) co_return co_await AwaitPodDeletion(runner, *pod);
  if (!HasValidToken(runner)) co_return co_await RenewToken(runner);
  Result<Json> wanted = NewRunnerPod(runner, context_.settings, context_.github.web_url());
  ARCSIM_CO_TRY(context_.Logged("Could not create pod", wanted.status()));
  if (!pod) co_return co_await CreatePod(runner, *std::move(wanted));
  if (HasStopped(*pod) && !IsRegistrationOnly(runner)) co_return co_await ReplacePod(runner);
  co_return co_await WatchOver(runner, *pod, Text(*wanted, "metadata", "labels", kPodHashLabel));
}

Outcome RunnerReconciler::AddFinalizer(kube::Object runner) {
  Json updated = runner.json();
  updated["metadata"]["finalizers"].push_back(kRunnerFinalizer);
  const auto written = co_await context_.kube.Update(kRunners, std::move(updated));
  ARCSIM_CO_TRY(context_.Logged("Failed to update runner", written.status()));
  co_return Next::Done();
}

Outcome RunnerReconciler::Finalize(kube::Object runner) {
  if (!runner.HasFinalizer(kRunnerFinalizer)) co_return Next::Done();
  if (Text(runner.status(), "registration", "token").empty()) {
    context_.log().Debug("Runner was never registered on GitHub");
  } else {
    ARCSIM_CO_TRY(co_await Unregister(runner));
  }
  const auto written = co_await context_.kube.Patch(
      kRunners, runner.key(), runtime::RemovingFinalizer(runner, kRunnerFinalizer));
  ARCSIM_CO_TRY(context_.Logged("Failed to update runner for finalizer removal", written.status()));
  context_.log().Info("Removed runner from GitHub");
  co_return Next::Done();
}

Task<Status> RunnerReconciler::Unregister(kube::Object runner) {
  ARCSIM_CO_ASSIGN(const auto registration, co_await context_.FindRegistration(runner));
  if (!registration) {
    context_.log().Debug("Runner no longer exists on GitHub");
    co_return Status();
  }
  if (registration->busy) co_return Status::Error("runner is busy");
  co_return co_await context_.github.RemoveRunner(ScopeOf(runner), registration->id);
}

Outcome RunnerReconciler::RetireRegistrationPod(kube::Object runner) {
  if (!pods_.Find(runner.key())) co_return Next::Done();
  const Status deleted = co_await context_.kube.Delete(kube::kPods, runner.key());
  if (deleted.Ignoring(kube::kNotFound).ok()) co_return Next::Done();
  context_.log().Info("Retrying soon as we failed to delete registration-only runner pod: " +
                      deleted.message());
  co_return Next::Requeue();
}

bool RunnerReconciler::HasValidToken(const kube::Object& runner) const {
  const Json& registration = At(runner.status(), "registration");
  return Text(registration, "repository") == Text(runner.spec(), "repository") &&
         !Text(registration, "token").empty() &&
         ParseTime(Text(registration, "expiresAt")) >= context_.now();
}

Outcome RunnerReconciler::RenewToken(kube::Object runner) {
  const auto token = co_await context_.github.GetRegistrationToken(ScopeOf(runner));
  if (!token.ok()) {
    context_.events.Warning(runner, "FailedUpdateRegistrationToken",
                            "Updating registration token failed");
    co_return context_.Logged("Failed to get new registration token", token.status());
  }
  Json status = runner.status();
  status["registration"] = {{"token", token->token}, {"expiresAt", FormatTime(token->expires)}};
  Mirror(status["registration"], runner.spec(), {"organization", "repository", "labels"});
  ARCSIM_CO_TRY(context_.Logged("Failed to update runner status for Registration",
                                co_await context_.SetStatus(kRunners, runner, std::move(status))));
  context_.events.Normal(runner, "RegistrationTokenUpdated",
                         "Successfully update registration token");
  context_.log().Info("Updated registration token");
  co_return Next::Requeue();
}

Outcome RunnerReconciler::CreatePod(kube::Object runner, Json pod) {
  const auto created = co_await context_.kube.Create(kube::kPods, std::move(pod));
  // The cache is behind, and will trigger the runner when it catches up.
  if (created.Is(kube::kAlreadyExists)) co_return Next::Done();
  ARCSIM_CO_TRY(context_.Logged("Failed to create pod resource", created.status()));
  context_.events.Normal(runner, "PodCreated", fmt::format("Created pod '{}'", runner.name()));
  context_.log().Info("Created runner pod");
  co_return Next::Done();
}

// A pod on a lost node never finishes terminating by itself.
Outcome RunnerReconciler::AwaitPodDeletion(kube::Object runner, kube::Object pod) {
  if (ParseTime(Text(pod.metadata(), "deletionTimestamp")) >=
      context_.now() - kPodDeletionTimeout) {
    co_return Next::Done();
  }
  Json at_once = {{"gracePeriodSeconds", 0}};
  const Status deleted = co_await context_.kube.Delete(kube::kPods, pod.key(), std::move(at_once));
  if (deleted.Is(kube::kNotFound)) co_return Next::Requeue();
  ARCSIM_CO_TRY(context_.Logged("Failed to forcefully delete pod resource ...", deleted));
  context_.events.Normal(runner, "PodDeleted",
                         fmt::format("Forcefully deleted pod '{}'", pod.name()));
  context_.log().Info("Forcefully deleted runner pod");
  co_return Next::After(3s);
}

// Asks GitHub, at most once a minute, whether a live pod's runner has come online.
Outcome RunnerReconciler::WatchOver(kube::Object runner, kube::Object pod,
                                    std::string wanted_hash) {
  if (const auto checked = ParseTime(Text(runner.status(), "lastRegistrationCheckTime"))) {
    const Time due = std::max(*checked, Time()) + kCheckInterval - 1s;
    if (due > context_.now()) co_return Next::After(due - context_.now());
  }
  ARCSIM_CO_ASSIGN(const Standing standing, co_await context_.StandingOf(runner));
  if (standing != Standing::kBusy && pod.label(kPodHashLabel) != wanted_hash) {
    co_return co_await ReplacePod(runner);
  }

  const bool awaited = standing == Standing::kUnregistered ||
                       (standing == Standing::kOffline && !IsRegistrationOnly(runner));
  if (!awaited) co_return co_await MirrorPhase(runner, pod);
  if (context_.now() <= pod.created() + kRegistrationTimeout) {
    co_return co_await CheckAgainLater(runner);
  }
  context_.log().Info(
      fmt::format("{}. Recreating the pod to see if it resolves the issue.",
                  standing == Standing::kOffline
                      ? "Already existing GitHub runner still appears offline "
                      : "Runner failed to register itself to GitHub in timely manner"));
  co_return co_await ReplacePod(runner);
}

Outcome RunnerReconciler::CheckAgainLater(kube::Object runner) {
  Json status = runner.status();
  status["lastRegistrationCheckTime"] = FormatTime(context_.now());
  ARCSIM_CO_TRY(context_.Logged("Failed to update runner status for LastRegistrationCheckTime",
                                co_await context_.SetStatus(kRunners, runner, std::move(status))));
  co_return Next::After(kCheckInterval + Delay::Uniform(10s, 11s).Sample(context_.process.random));
}

Outcome RunnerReconciler::MirrorPhase(kube::Object runner, kube::Object pod) {
  const std::string& phase = Text(pod.status(), "phase");
  if (Text(runner.status(), "phase") == phase) co_return Next::Done();
  if (phase == "Running") context_.log().Info("Runner appears to have registered and running.");
  Json status = runner.status();
  Mirror(status, pod.status(), {"phase", "reason", "message"});
  ARCSIM_CO_TRY(context_.Logged("Failed to update runner status for Phase/Reason/Message",
                                co_await context_.SetStatus(kRunners, runner, std::move(status))));
  co_return Next::Done();
}

// The pod's removal triggers the runner, which then makes the next one.
Outcome RunnerReconciler::ReplacePod(kube::Object runner) {
  ARCSIM_CO_TRY(context_.Logged("Failed to delete pod resource",
                                co_await context_.kube.Delete(kube::kPods, runner.key())));
  context_.events.Normal(runner, "PodDeleted", fmt::format("Deleted pod '{}'", runner.name()));
  context_.log().Info("Deleted runner pod");
  co_return Next::Done();
}

}  // namespace arcsim::legacy
