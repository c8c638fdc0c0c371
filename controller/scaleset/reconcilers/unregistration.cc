#include "controller/scaleset/reconcilers/unregistration.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/reconcilers/runner_registration.h"
#include "controller/scaleset/reconcilers/unregistration_queue.h"

namespace arcsim::scaleset {
namespace {

// Each reconcile waits for GitHub's answer.
class UnregisterAtOnce final : public Unregistration {
 public:
  explicit UnregisterAtOnce(Context& context) : context_(context) {}

  // The finalizer comes off only after GitHub has answered, since nothing would retry the call.
  Task<Step> WhenDeleted(Runner& runner) override {
    if (context_.traits.unregisters_succeeded_runners || runner.phase() != names::kSucceeded) {
      const Status removed = co_await UnregisterRunner(context_, runner);
      if (removed.Is(actions::kJobStillRunning)) {
        context_.log.Info("Runner is not finished yet, retrying in 30s");
        co_return Next::After(kBusyRunnerRetry);
      }
      ARCSIM_CO_TRY(context_.LogIfFailed("Failed to clean up runner from service", removed));
    }
    ARCSIM_CO_TRY(
        co_await context_.RemoveFinalizer(names::kRunners, runner, names::kRegistrationFinalizer));
    co_return Step::Continue();
  }

  Task<Status> WhenGivenUp(Runner& runner) override {
    co_return (co_await UnregisterRunner(context_, runner))
        .WithContext("failed to remove the runner from service");
  }

  Task<Status> WhileEnded(Runner& /*runner*/) override { co_return Status(); }

  Task<Status> AfterFailedJob(const Runner& runner) override {
    return UnregisterRunner(context_, runner);
  }

 private:
  Context& context_;
};

// A reconcile waits for GitHub only if the runner's pod could still be running a job.
class UnregisterInBackground final : public Unregistration {
 public:
  explicit UnregisterInBackground(Context& context) : context_(context), queue_(context) {}

  // With nothing to queue, the finalizer stays until the teardown's last patch.
  Task<Step> WhenDeleted(Runner& runner) override {
    if (RemovedItself(runner)) co_return Step::Continue();
    ARCSIM_CO_ASSIGN(const std::int64_t id,
                     context_.LogIfFailed(
                         "Failed to resolve the registration of an ephemeral runner being deleted",
                         co_await FindRunnerId(context_, runner)));
    if (id == 0) co_return Step::Continue();
    const Result<bool> removed = co_await RemoveIfPodIsAlive(runner, id);
    if (removed.Is(actions::kJobStillRunning)) {
      context_.log.Info("Runner is still running a job, keeping its pod");
      co_return Next::After(kBusyRunnerRetry);
    }
    ARCSIM_CO_TRY(context_.LogIfFailed("Failed to remove the runner of a live pod from the service",
                                       removed));
    if (!*removed) ARCSIM_CO_TRY(co_await HandToQueue(runner, id));
    co_return Step::Continue();
  }

  Task<Status> WhenGivenUp(Runner& runner) override {
    if (!runner.HasFinalizer(names::kRegistrationFinalizer)) co_return Status();
    ARCSIM_CO_ASSIGN(const std::int64_t id, co_await FindRunnerId(context_, runner));
    co_return co_await HandToQueue(runner, id);
  }

  Task<Status> WhileEnded(Runner& runner) override {
    if (RemovedItself(runner)) co_return Status();
    co_return context_.LogIfFailed(
        "Failed to release the registration of a terminated ephemeral runner",
        co_await WhenGivenUp(runner));
  }

  Task<Status> AfterFailedJob(const Runner& /*runner*/) override { co_return Status(); }

 private:
  // GitHub removes an ephemeral runner when its job ends. 0.15.0 assumes so of every exit with 0.
  bool RemovedItself(const Runner& runner) const {
    return runner.phase() == names::kSucceeded &&
           (!context_.traits.unregisters_runner_without_job ||
            runner.HasJob(context_.traits.busy_by_job_id));
  }

  // The pod is read live, since the cache may miss a new one or still show its predecessor.
  Task<Result<bool>> RemoveIfPodIsAlive(const Runner& runner, std::int64_t id) {
    const Result<kube::Object> pod = co_await context_.kube.Get(kube::kPods, runner.key());
    ARCSIM_CO_TRY(
        pod.status().Ignoring(kube::kNotFound).WithContext("failed to get the runner pod"));
    if (!pod.ok() || pod->IsBeingDeleted() || Pod(*pod).HasStopped()) co_return false;
    ARCSIM_CO_ASSIGN(const GitHubClient github,
                     (co_await context_.github.ClientFor(runner.github()))
                         .WithContext("failed to get actions client"));
    ARCSIM_CO_TRY(co_await RemoveRunnerIfKnown(*github, id));
    co_return true;
  }

  // The finalizer comes off first, so that a failed patch cannot queue the runner twice.
  Task<Status> HandToQueue(Runner& runner, std::int64_t id) {
    ARCSIM_CO_TRY((co_await context_.RemoveLastFinalizer(names::kRunners, runner,
                                                         names::kRegistrationFinalizer))
                      .WithContext("failed to remove the runner registration finalizer"));
    if (id != 0) queue_.Add(runner, id);
    co_return Status();
  }

  Context& context_;
  UnregistrationQueue queue_;
};

}  // namespace

std::unique_ptr<Unregistration> Unregistration::Make(Context& context) {
  if (context.traits.unregisters_in_background) {
    return std::make_unique<UnregisterInBackground>(context);
  }
  return std::make_unique<UnregisterAtOnce>(context);
}

}  // namespace arcsim::scaleset
