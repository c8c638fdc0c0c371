#include "controller/scaleset/reconcilers/runner_reconciler.h"

#include "controller/names/keys.h"
#include "controller/scaleset/reconcilers/jit_store.h"
#include "controller/scaleset/reconcilers/runner_registration.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

// A runner gets another pod until it has had more failures than this.
constexpr std::size_t kMaxPodFailures = 5;
// The wait after the first failure. It doubles with each further one.
constexpr Duration kFirstPodBackoff = 5s;
// A runner that a quota has held back for this long is replaced, as its JIT config is about to
// expire.
constexpr Duration kQuotaTimeout = 10min;
constexpr std::int64_t kOutdatedExitCode = 7;

}  // namespace

RunnerReconciler::RunnerReconciler(Context& context)
    : context_(context),
      pods_(context.manager.CacheOf(kube::kPods)),
      teardown_(RunnerTeardown::Make(context)),
      unregistration_(Unregistration::Make(context)) {}

Task<Step> RunnerReconciler::Reconcile(Runner runner) {
  PublishPhase(runner);
  const Step last = co_await ReconcileByPhase(runner);
  PublishPhase(runner);
  co_return last;
}

void RunnerReconciler::PublishPhase(const Runner& runner) {
  if (!context_.traits.gauges_follow_runner_phase || !context_.settings.publishes_gauges()) return;
  std::ignore = context_.LogIfFailed("Failed to build ephemeral runner metric labels",
                                     context_.gauges.FollowRunner(runner));
}

Task<Step> RunnerReconciler::ReconcileByPhase(Runner& runner) {
  if (runner.IsBeingDeleted()) co_return co_await teardown_->Finalize(runner, *unregistration_);
  if (runner.IsDone()) {
    ARCSIM_CO_TRY(co_await unregistration_->WhileEnded(runner));
    co_return co_await teardown_->DeletePodAndSecret(runner);
  }
  if (!runner.HasFinalizer(names::kRunnerFinalizer) ||
      !runner.HasFinalizer(names::kRegistrationFinalizer)) {
    if (!context_.traits.creates_runners_with_finalizers) {
      co_return co_await AddNextFinalizer(context_, runner);
    }
    ARCSIM_CO_TRY(co_await AddBothFinalizers(context_, runner));
  }

  const std::unique_ptr<JitStore> jit = JitStore::Make(context_, runner);
  ARCSIM_CO_STEP(co_await jit->Register());
  if (context_.traits.failed_pod_backoff && runner.failure_count() > 0) {
    ARCSIM_CO_STEP(co_await BackOff(runner));
  }
  ARCSIM_CO_STEP(co_await jit->EnsureSecret());

  const std::optional<kube::Object> pod = pods_.Find(runner.key());
  if (!pod) co_return co_await CreatePod(runner, jit->GetSecret());
  co_return co_await ReconcilePod(runner, Pod(*pod), jit->GetSecret());
}

Task<Step> RunnerReconciler::BackOff(const Runner& runner) {
  if (runner.failure_count() > kMaxPodFailures) {
    co_return co_await DeleteAfterTooManyFailures(context_, runner);
  }
  const Duration backoff = kFirstPodBackoff * (1 << (runner.failure_count() - 1));
  const Time now = context_.clock.Now();
  const std::optional<Time> failed = runner.last_failure();
  if (!failed || *failed <= now - backoff) co_return Step::Continue();
  co_return WaitForBackoff(context_, std::min(*failed, now + 24h) + backoff - now);
}

Task<Step> RunnerReconciler::CreatePod(Runner& runner, const kube::Object& jit_secret) {
  if (!context_.traits.failed_pod_backoff && runner.failure_count() > kMaxPodFailures) {
    co_return co_await MarkFailedAfterTooManyFailures(context_, *unregistration_, runner);
  }
  const Status created = co_await CreateRunnerPod(context_, runner, jit_secret);
  if (created.ok()) co_return Next::Done();
  if (created.Is(kube::kAlreadyExists) && context_.traits.waits_for_existing_pod) {
    co_return WaitForExistingPod(context_);
  }
  if (context_.traits.retries_on_quota && created.Is(kube::kForbidden) &&
      Contains(created.message(), "exceeded quota:")) {
    if (context_.clock.Now() <= runner.created() + kQuotaTimeout) {
      co_return WaitForQuota(context_, created);
    }
    co_return co_await DeleteAfterQuotaTimeout(context_, runner, created);
  }
  if (created.Is(kube::kInvalid) || created.Is(kube::kForbidden)) {
    co_return co_await MarkFailedForInvalidPod(context_, *unregistration_, runner, created);
  }
  co_return RetryPodCreation(context_, created);
}

Task<Step> RunnerReconciler::ReconcilePod(Runner& runner, const Pod& pod,
                                          const kube::Object& jit_secret) {
  const releases::ReconcilerTraits& traits = context_.traits;
  const std::optional<std::int64_t> exit_code = pod.ExitCodeOf(names::kRunnerContainer);
  const bool failed = pod.phase() == names::kFailed;
  if (failed && !exit_code && traits.handles_every_failed_pod) {
    co_return co_await HandlePodFailure(runner, pod, PodFailure::kNoExitCode);
  }
  if (!failed && traits.replaces_pod_on_init_failure && pod.has_failed_init_container()) {
    co_return co_await HandlePodFailure(runner, pod, PodFailure::kInitContainer);
  }
  if (pod.StatusOf(names::kRunnerContainer).is_null()) co_return WaitForContainerStatus(context_);
  if (exit_code == 0) co_return co_await HandleCleanExit(runner, pod);
  if (exit_code == kOutdatedExitCode && traits.outdated_runners) {
    co_return co_await MarkOutdated(context_, *unregistration_, runner);
  }
  if (exit_code) co_return co_await HandlePodFailure(runner, pod, PodFailure::kNonZeroExit);
  if (failed && pod.evicted()) co_return co_await DeleteFailedPod(context_, runner, pod);
  co_return co_await CopyPodStatus(context_, runner, pod, jit_secret);
}

Task<Step> RunnerReconciler::HandleCleanExit(Runner& runner, const Pod& pod) {
  if (context_.traits.asks_github_after_exit) {
    ARCSIM_CO_ASSIGN(const bool registered, co_await CheckRegisteredAfterExit(context_, runner));
    if (registered) co_return co_await DeleteFailedPod(context_, runner, pod);
  }
  if (context_.traits.deletes_finished_runner) {
    co_return co_await DeleteAfterSuccess(context_, runner, pod);
  }
  co_return co_await MarkSucceeded(context_, runner);
}

// A runner that has taken a job has used up its JIT config, so another pod would be of no use.
Task<Step> RunnerReconciler::HandlePodFailure(Runner& runner, const Pod& pod, PodFailure failure) {
  LogPodFailure(context_, pod, failure);
  if (context_.traits.deletes_runner_that_failed_job &&
      runner.HasJob(context_.traits.busy_by_job_id)) {
    co_return co_await DeleteAfterFailedJob(context_, *unregistration_, runner);
  }
  co_return co_await DeleteFailedPod(context_, runner, pod);
}

}  // namespace arcsim::scaleset
