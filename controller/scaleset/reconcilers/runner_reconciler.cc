#include "controller/scaleset/reconcilers/runner_reconciler.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/reconcilers/runner_pod.h"
#include "controller/scaleset/reconcilers/runner_registration.h"

namespace arcsim::scaleset {
namespace {

// After the first failure. It doubles with each further one.
constexpr Duration kFirstPodBackoff = 5s;

}  // namespace

RunnerReconciler::RunnerReconciler(Context& context)
    : context_(context),
      pods_(context.manager.CacheOf(kube::kPods)),
      teardown_(RunnerTeardown::Make(context)) {}

Task<Step> RunnerReconciler::Reconcile(Runner runner) {
  if (runner.IsBeingDeleted()) co_return co_await teardown_->Finalize(runner);
  if (runner.IsDone()) co_return co_await teardown_->Clear(runner);
  if (!runner.HasFinalizer(names::kRunnerFinalizer) ||
      !runner.HasFinalizer(names::kRegistrationFinalizer)) {
    ARCSIM_CO_STEP(co_await AddFinalizers(runner));
  }

  const std::unique_ptr<JitStore> jit = JitStore::Make(context_, runner);
  ARCSIM_CO_STEP(co_await jit->Register());
  if (context_.traits.failed_pod_backoff && runner.failure_count() > 0) {
    ARCSIM_CO_STEP(co_await BackOff(runner));
  }
  ARCSIM_CO_ASSIGN(const kube::Object secret, co_await jit->GetSecret());

  const std::optional<kube::Object> pod = pods_.Find(runner.key());
  if (!pod) co_return co_await CreateRunnerPod(context_, runner, secret);
  co_return Then(co_await FollowRunnerPod(context_, runner, Pod(*pod)));
}

Task<Step> RunnerReconciler::AddFinalizers(Runner& runner) {
  constexpr std::string_view kNotAdded = "Failed to update with finalizer set";
  if (context_.traits.creates_runners_with_finalizers) {
    Json both =
        runtime::AddingFinalizers(runner, {names::kRunnerFinalizer, names::kRegistrationFinalizer});
    ARCSIM_CO_TRY(context_.Logged(
        kNotAdded, co_await context_.Patch(names::kRunners, runner, std::move(both))));
    co_return kGoOn;
  }
  const std::string_view next = runner.HasFinalizer(names::kRunnerFinalizer)
                                    ? names::kRegistrationFinalizer
                                    : names::kRunnerFinalizer;
  co_return Then(
      context_.Logged(kNotAdded, co_await context_.AddFinalizer(names::kRunners, runner, next)));
}

Task<Step> RunnerReconciler::BackOff(const Runner& runner) {
  if (runner.failure_count() > kMaxPodFailures) {
    context_.log.Info(
        "EphemeralRunner has failed more than 5 times. Deleting ephemeral runner so it "
        "can be re-created");
    co_return Then(context_.Logged("Failed to delete ephemeral runner",
                                   co_await context_.kube.Delete(names::kRunners, runner.key())));
  }
  const Duration backoff = kFirstPodBackoff * (1 << (runner.failure_count() - 1));
  const Time now = context_.clock.Now();
  const std::optional<Time> failed = runner.last_failure();
  if (!failed || *failed <= now - backoff) co_return kGoOn;
  context_.log.Info("Backing off the next reconciliation due to failure");
  // Without the trait ARC asks for a negative delay, which sets no timer.
  if (!context_.traits.failed_pod_backoff_timer) co_return Next::Done();
  co_return Next::After(std::min(*failed, now + 24h) + backoff - now);
}

}  // namespace arcsim::scaleset
