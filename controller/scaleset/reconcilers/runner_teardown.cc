#include "controller/scaleset/reconcilers/runner_teardown.h"

#include <set>

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/reconcilers/failures.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

constexpr Duration kLinkedObjectsPoll = 5s;

class TeardownInOnePass final : public RunnerTeardown {
 public:
  explicit TeardownInOnePass(Context& context) : RunnerTeardown(context) {}

 private:
  Step AfterUnregistering() const override { return Step::Continue(); }

  Task<Step> DeleteOwnObjects(const Runner& runner) override {
    ARCSIM_CO_TRY(co_await DeleteOwn(kube::kPods, runner));
    ARCSIM_CO_TRY(co_await DeleteOwn(kube::kSecrets, runner));
    co_return Step::Continue();
  }

  Task<Step> DeleteLinkedObjects(const Runner& runner) override {
    Failures failures("\n");
    failures.Add((co_await DeleteLinkedPods(runner)).status());
    failures.Add((co_await DeleteLinkedSecrets(runner)).status());
    ARCSIM_CO_TRY(failures);
    co_return Step::Continue();
  }
};

class TeardownStepByStep final : public RunnerTeardown {
 public:
  explicit TeardownStepByStep(Context& context) : RunnerTeardown(context) {}

 private:
  Step WaitIf(const Result<bool>& found, Next wait) const {
    ARCSIM_TRY(found);
    if (!*found) return Step::Continue();
    context().log.Info("Waiting for ephemeral runner owned resources to be deleted");
    return wait;
  }

  Step AfterUnregistering() const override { return Next::Done(); }

  Task<Step> DeleteOwnObjects(const Runner& runner) override {
    ARCSIM_CO_STEP(WaitIf(co_await DeleteOwn(kube::kPods, runner), Next::Requeue()));
    co_return WaitIf(co_await DeleteOwn(kube::kSecrets, runner), Next::Requeue());
  }

  Task<Step> DeleteLinkedObjects(const Runner& runner) override {
    const Next wait = Next::After(kLinkedObjectsPoll);
    ARCSIM_CO_STEP(WaitIf(
        (co_await DeleteLinkedPods(runner)).WithContext("failed to clean up runner linked pods"),
        wait));
    co_return WaitIf(co_await DeleteLinkedSecrets(runner), wait);
  }
};

// The Secrets that container hooks make are for a pod's environment, or for pulling its images.
std::set<std::string> SecretsUsedBy(const std::vector<kube::Object>& pods) {
  std::set<std::string> names;
  for (const kube::Object& pod : pods) {
    for (const Json& pull : Items(pod.spec(), "imagePullSecrets")) names.insert(Text(pull, "name"));
    for (const Json& container : Items(pod.spec(), "containers")) {
      for (const Json& source : Items(container, "envFrom")) {
        names.insert(Text(source, "secretRef", "name"));
      }
    }
  }
  names.erase("");
  return names;
}

}  // namespace

std::unique_ptr<RunnerTeardown> RunnerTeardown::Make(Context& context) {
  if (context.traits.runner_teardown_in_one_pass)
    return std::make_unique<TeardownInOnePass>(context);
  return std::make_unique<TeardownStepByStep>(context);
}

RunnerTeardown::RunnerTeardown(Context& context)
    : context_(context),
      linked_pods_(context.manager.CacheOf(kube::kPods).AddIndex([](const kube::Object& pod) {
        return pod.label(names::kLinkedRunnerLabel);
      })) {}

Task<Step> RunnerTeardown::Finalize(Runner& runner, Unregistration& unregistration) {
  if (!runner.HasFinalizer(names::kRunnerFinalizer)) co_return Next::Done();
  if (runner.HasFinalizer(names::kRegistrationFinalizer)) {
    ARCSIM_CO_STEP(co_await unregistration.WhenDeleted(runner));
    ARCSIM_CO_STEP(AfterUnregistering());
  }
  ARCSIM_CO_STEP(co_await DeletePodAndSecret(runner));
  if (context_.traits.lists_linked_secrets || runner.has_container_hooks()) {
    ARCSIM_CO_STEP(co_await CleanUpAfterContainerHooks(runner));
  }
  co_return co_await RemoveFinalizer(runner);
}

Task<Step> RunnerTeardown::CleanUpAfterContainerHooks(const Runner& runner) {
  constexpr std::string_view kCleanupFailed = "Failed to clean up container hooks resources";
  if (context_.traits.cleans_up_by_name) {
    ARCSIM_CO_TRY(context_.LogIfFailed(kCleanupFailed, co_await DeleteSecretsOfLinkedPods(runner)));
  }
  co_return context_.LogIfFailed(kCleanupFailed, co_await DeleteLinkedObjects(runner));
}

Task<Status> RunnerTeardown::RemoveFinalizer(Runner& runner) {
  Json patch =
      runtime::RemovingFinalizers(runner, {names::kRunnerFinalizer, names::kRegistrationFinalizer});
  const Status removed = (co_await context_.Patch(names::kRunners, runner, std::move(patch)))
                             .Ignoring(kube::kNotFound);
  if (removed.ok()) context_.log.Info("Successfully removed finalizer after cleanup");
  co_return context_.LogIfFailed("Failed to update ephemeral runner without the finalizer",
                                 removed);
}

Task<Step> RunnerTeardown::DeletePodAndSecret(const Runner& runner) {
  co_return context_.LogIfFailed("Failed to clean up ephemeral runner owned resources",
                                 co_await DeleteOwnObjects(runner));
}

Task<Result<bool>> RunnerTeardown::DeleteOwn(const kube::Resource& resource, const Runner& runner) {
  const Result<kube::Object> object = co_await context_.Get(resource, runner.key());
  if (object.Is(kube::kNotFound)) co_return false;
  ARCSIM_CO_TRY(object);
  const Status deleted =
      (co_await context_.DeleteRunnerObject(resource, *object)).Ignoring(kube::kNotFound);
  if (deleted.ok()) co_return true;
  co_return deleted.WithContext("failed to delete " + Lower(resource.kind));
}

Task<Result<bool>> RunnerTeardown::DeleteLinkedPods(const Runner& runner) {
  return DeleteLinked(kube::kPods, linked_pods_.Find(runner.ns(), runner.name()));
}

Task<Result<bool>> RunnerTeardown::DeleteLinkedSecrets(const Runner& runner) {
  if (context_.traits.cleans_up_by_name) co_return false;
  const kube::Selection linked{
      .ns = runner.ns(), .labels = fmt::format("{}={}", names::kLinkedRunnerLabel, runner.name())};
  ARCSIM_CO_ASSIGN(kube::ObjectList secrets,
                   (co_await context_.kube.List(kube::kSecrets, linked))
                       .WithContext("failed to list runner-linked secrets"));
  co_return co_await DeleteLinked(kube::kSecrets, std::move(secrets.items));
}

Task<Result<bool>> RunnerTeardown::DeleteLinked(const kube::Resource& resource,
                                                std::vector<kube::Object> objects) {
  Failures failures("\n");
  for (const kube::Object& object : objects) {
    failures.Add((co_await context_.DeleteRunnerObject(resource, object))
                     .Ignoring(kube::kNotFound)
                     .WithContext(fmt::format("failed to delete runner linked {} {}",
                                              Lower(resource.kind), Quote(object.name()))));
  }
  ARCSIM_CO_TRY(failures);
  co_return !objects.empty();
}

// This needs the verbs get and delete, but not list. It must run before the linked pods are
// deleted, as only they hold the Secrets' names.
Task<Status> RunnerTeardown::DeleteSecretsOfLinkedPods(const Runner& runner) {
  std::vector<kube::Object> linked;
  for (const std::string& name : SecretsUsedBy(linked_pods_.Find(runner.ns(), runner.name()))) {
    const Result<kube::Object> secret = co_await context_.Get(kube::kSecrets, {runner.ns(), name});
    if (secret.Is(kube::kNotFound)) continue;
    ARCSIM_CO_TRY(secret);
    if (secret->label(names::kLinkedRunnerLabel) == runner.name()) linked.push_back(*secret);
  }
  co_return (co_await DeleteLinked(kube::kSecrets, std::move(linked))).status();
}

}  // namespace arcsim::scaleset
