#include "controller/legacy/runner_reconciler.h"

#include <algorithm>

#include "controller/legacy/api.h"
#include "controller/legacy/runner_operations.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"

namespace arcsim::legacy {
namespace {

constexpr Duration kRegistrationTimeout = 10min;
constexpr Duration kCheckInterval = 1min;
// A pod on a lost node never finishes terminating by itself, so after this long it is forced to.
constexpr Duration kPodDeletionTimeout = 1min;

// A sidecar keeps the pod running after its runner has exited.
bool HasStopped(const kube::Object& pod) {
  const std::string& phase = Text(pod.status(), "phase");
  const Json& exit =
      At(FindItem(At(pod.status(), "containerStatuses"), "name", names::kRunnerContainer), "state",
         "terminated");
  return phase == names::kSucceeded ||
         (phase == names::kRunning && !exit.is_null() && Int(exit, "exitCode") == 0);
}

bool HasValidToken(const kube::Object& runner, Time now) {
  const Json& registration = At(runner.status(), "registration");
  return Text(registration, "repository") == Text(runner.spec(), "repository") &&
         !Text(registration, "token").empty() && ParseTime(Text(registration, "expiresAt")) >= now;
}

}  // namespace

Outcome RunnerReconciler::Reconcile(kube::Object runner) {
  if (!CheckRunnerSpec(context_, runner)) co_return Next::Done();
  if (runner.IsBeingDeleted()) {
    if (!runner.HasFinalizer(names::kLegacyRunnerFinalizer)) co_return Next::Done();
    ARCSIM_CO_TRY(co_await Unregister(context_, runner));
    co_return co_await RemoveFinalizer(context_, runner);
  }
  ARCSIM_CO_ASSIGN(runner, context_.Decode(names::kLegacyRunners, runner));
  if (!runner.HasFinalizer(names::kLegacyRunnerFinalizer))
    co_return co_await AddFinalizer(context_, runner);

  const std::optional<kube::Object> pod = pods_.Find(runner.key());
  if (IsRegistrationOnly(runner) && Has(runner.status(), "phase")) {
    if (!pod) co_return Next::Done();
    co_return co_await DeleteRegistrationOnlyPod(context_, runner);
  }
  if (pod && pod->IsBeingDeleted()) {
    const std::optional<Time> due = ParseTime(Text(pod->metadata(), "deletionTimestamp"));
    if (due >= context_.now() - kPodDeletionTimeout) co_return Next::Done();
    co_return co_await ForceDeletePod(context_, runner, *pod);
  }
  if (!HasValidToken(runner, context_.now())) co_return co_await RenewToken(context_, runner);
  ARCSIM_CO_ASSIGN(Json wanted, DesiredPod(context_, runner));
  if (!pod) co_return co_await CreatePod(context_, runner, std::move(wanted));
  if (HasStopped(*pod) && !IsRegistrationOnly(runner))
    co_return co_await DeletePod(context_, runner);
  co_return co_await CheckRegistration(runner, *pod,
                                       Text(wanted, "metadata", "labels", names::kPodHashLabel));
}

// Asks GitHub, at most once a minute, whether a live pod's runner has come online.
Outcome RunnerReconciler::CheckRegistration(kube::Object runner, kube::Object pod,
                                            std::string wanted_hash) {
  if (const auto checked = ParseTime(Text(runner.status(), "lastRegistrationCheckTime"))) {
    const Time due = std::max(*checked, Time()) + kCheckInterval - 1s;
    if (due > context_.now()) co_return Next::After(due - context_.now());
  }
  ARCSIM_CO_ASSIGN(const RunnerState state, co_await context_.StateAtGitHub(runner));
  if (state != RunnerState::kBusy && pod.label(names::kPodHashLabel) != wanted_hash) {
    co_return co_await DeletePod(context_, runner);
  }

  const bool waiting = state == RunnerState::kUnregistered ||
                       (state == RunnerState::kOffline && !IsRegistrationOnly(runner));
  if (!waiting) co_return co_await CopyPodStatus(context_, runner, pod);
  if (context_.now() > pod.created() + kRegistrationTimeout) {
    co_return co_await DeletePodAfterTimeout(context_, runner, state);
  }
  ARCSIM_CO_TRY(co_await RecordRegistrationCheck(context_, runner));
  co_return Next::After(kCheckInterval + Delay::Uniform(10s, 11s).Sample(context_.process.random));
}

}  // namespace arcsim::legacy
