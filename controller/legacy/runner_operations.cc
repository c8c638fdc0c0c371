#include "controller/legacy/runner_operations.h"

#include <fmt/format.h>

#include "controller/legacy/api.h"
#include "controller/legacy/runner_pod.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"

namespace arcsim::legacy {
namespace {

// Sets these fields of `to` from `from`, and removes those that are empty there.
void CopyOrErase(Json& to, const Json& from, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    to[name] = runtime::OmitEmpty(At(from, name));
    if (!Has(to, name)) to.erase(name);
  }
}

}  // namespace

bool CheckRunnerSpec(const Context& context, const kube::Object& runner) {
  const Status valid = Validate(names::kLegacyRunners, runner.json());
  if (!valid.ok()) context.log().Info("Failed to validate runner spec: " + valid.message());
  return valid.ok();
}

Outcome AddFinalizer(const Context& context, kube::Object runner) {
  Json updated = runner.json();
  updated["metadata"]["finalizers"].push_back(names::kLegacyRunnerFinalizer);
  const auto written = co_await context.kube.Update(names::kLegacyRunners, std::move(updated));
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to update runner", written.status()));
  co_return Next::Done();
}

Outcome RemoveFinalizer(const Context& context, kube::Object runner) {
  const auto written = co_await context.kube.Patch(
      names::kLegacyRunners, runner.key(),
      runtime::RemovingFinalizer(runner, names::kLegacyRunnerFinalizer));
  ARCSIM_CO_TRY(
      context.LogIfFailed("Failed to update runner for finalizer removal", written.status()));
  context.log().Info("Removed runner from GitHub");
  co_return Next::Done();
}

Outcome RenewToken(const Context& context, kube::Object runner) {
  const auto token = co_await context.github.GetRegistrationToken(ScopeOf(runner));
  if (!token.ok()) {
    context.events.Warning(runner, "FailedUpdateRegistrationToken",
                           "Updating registration token failed");
    co_return context.LogIfFailed("Failed to get new registration token", token.status());
  }
  Json status = runner.status();
  status["registration"] = {{"token", token->token}, {"expiresAt", FormatTime(token->expires)}};
  CopyOrErase(status["registration"], runner.spec(), {"organization", "repository", "labels"});
  ARCSIM_CO_TRY(context.LogIfFailed(
      "Failed to update runner status for Registration",
      co_await context.SetStatus(names::kLegacyRunners, runner, std::move(status))));
  context.events.Normal(runner, "RegistrationTokenUpdated",
                        "Successfully update registration token");
  context.log().Info("Updated registration token");
  co_return Next::Requeue();
}

Task<Status> Unregister(const Context& context, kube::Object runner) {
  if (Text(runner.status(), "registration", "token").empty()) {
    context.log().Debug("Runner was never registered on GitHub");
    co_return Status();
  }
  ARCSIM_CO_ASSIGN(const auto registration, co_await context.FindRegistration(runner));
  if (!registration) {
    context.log().Debug("Runner no longer exists on GitHub");
    co_return Status();
  }
  if (registration->busy) co_return Status::Error("runner is busy");
  co_return co_await context.github.RemoveRunner(ScopeOf(runner), registration->id);
}

Task<Status> RecordRegistrationCheck(const Context& context, kube::Object runner) {
  Json status = runner.status();
  status["lastRegistrationCheckTime"] = FormatTime(context.now());
  co_return context.LogIfFailed(
      "Failed to update runner status for LastRegistrationCheckTime",
      co_await context.SetStatus(names::kLegacyRunners, runner, std::move(status)));
}

Outcome CopyPodStatus(const Context& context, kube::Object runner, kube::Object pod) {
  const std::string& phase = Text(pod.status(), "phase");
  if (Text(runner.status(), "phase") == phase) co_return Next::Done();
  if (phase == names::kRunning)
    context.log().Info("Runner appears to have registered and running.");
  Json status = runner.status();
  CopyOrErase(status, pod.status(), {"phase", "reason", "message"});
  ARCSIM_CO_TRY(context.LogIfFailed(
      "Failed to update runner status for Phase/Reason/Message",
      co_await context.SetStatus(names::kLegacyRunners, runner, std::move(status))));
  co_return Next::Done();
}

Result<Json> DesiredPod(const Context& context, const kube::Object& runner) {
  Result<Json> pod = NewRunnerPod(runner, context.settings, context.github.web_url());
  ARCSIM_TRY(context.LogIfFailed("Could not create pod", pod.status()));
  return pod;
}

Outcome CreatePod(const Context& context, kube::Object runner, Json pod) {
  const auto created = co_await context.kube.Create(kube::kPods, std::move(pod));
  // The cache is behind, and will trigger the runner when it catches up.
  if (created.Is(kube::kAlreadyExists)) co_return Next::Done();
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to create pod resource", created.status()));
  context.events.Normal(runner, "PodCreated", fmt::format("Created pod '{}'", runner.name()));
  context.log().Info("Created runner pod");
  co_return Next::Done();
}

Outcome DeletePod(const Context& context, kube::Object runner) {
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to delete pod resource",
                                    co_await context.kube.Delete(kube::kPods, runner.key())));
  context.events.Normal(runner, "PodDeleted", fmt::format("Deleted pod '{}'", runner.name()));
  context.log().Info("Deleted runner pod");
  co_return Next::Done();
}

Outcome DeletePodAfterTimeout(const Context& context, kube::Object runner, RunnerState state) {
  context.log().Info(
      fmt::format("{}. Recreating the pod to see if it resolves the issue.",
                  state == RunnerState::kOffline
                      ? "Already existing GitHub runner still appears offline "
                      : "Runner failed to register itself to GitHub in timely manner"));
  return DeletePod(context, std::move(runner));
}

Outcome ForceDeletePod(const Context& context, kube::Object runner, kube::Object pod) {
  Json at_once = {{"gracePeriodSeconds", 0}};
  const Status deleted = co_await context.kube.Delete(kube::kPods, pod.key(), std::move(at_once));
  if (deleted.Is(kube::kNotFound)) co_return Next::Requeue();
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to forcefully delete pod resource ...", deleted));
  context.events.Normal(runner, "PodDeleted",
                        fmt::format("Forcefully deleted pod '{}'", pod.name()));
  context.log().Info("Forcefully deleted runner pod");
  co_return Next::After(3s);
}

Outcome DeleteRegistrationOnlyPod(const Context& context, kube::Object runner) {
  const Status deleted = co_await context.kube.Delete(kube::kPods, runner.key());
  if (deleted.Ignoring(kube::kNotFound).ok()) co_return Next::Done();
  context.log().Info("Retrying soon as we failed to delete registration-only runner pod: " +
                     deleted.message());
  co_return Next::Requeue();
}

}  // namespace arcsim::legacy
