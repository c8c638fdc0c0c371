#include "controller/scaleset/reconcilers/jit_store.h"

#include <optional>

#include "controller/names/kinds.h"
#include "controller/scaleset/objects/runner_objects.h"
#include "controller/scaleset/reconcilers/runner_registration.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

// Reasons for which RequestJitConfig fails. Its callers treat some of them as normal.
constexpr std::string_view kNameFreed = "NameFreed";
constexpr std::string_view kNameTaken = "NameTaken";

// An earlier reconcile may have registered the runner and then failed to record it. This removes
// that registration. It always returns a failure, since there is still no JIT config.
Task<Status> FreeRunnerName(actions::Client& github, const Runner& runner) {
  ARCSIM_CO_ASSIGN(
      const std::optional<actions::RunnerReference> holder,
      (co_await github.FindRunner(runner.name())).WithContext("failed to get runner by name"));
  if (holder && holder->scale_set_id != runner.scale_set_id()) {
    co_return Status(0, std::string(kNameTaken),
                     "runner with the same name but doesn't belong to this RunnerScaleSet");
  }
  if (holder) {
    ARCSIM_CO_TRY((co_await github.RemoveRunner(holder->id))
                      .WithContext("failed to remove runner from the service"));
  }
  co_return Status(0, std::string(kNameFreed), "runner existed, retry configuration");
}

Task<Result<actions::JitConfig>> RequestJitConfig(Context& context, const Runner& runner) {
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   (co_await context.github.ClientFor(runner.github()))
                       .WithContext("failed to get actions client for generating JIT config"));
  Result<actions::JitConfig> config = co_await github->GenerateJitConfig(
      runner.scale_set_id(), runner.name(), Text(runner.container(), "workingDir"));
  if (config.Is(actions::kRunnerExists)) co_return co_await FreeRunnerName(*github, runner);
  if (config.ok()) {
    context.log.Info("Created ephemeral runner JIT config");
    co_return config;
  }
  // Only the client in ARC's own repository has an error type for a refusal by the service.
  const std::string cause = config.status().message();
  const bool typed =
      cause.starts_with("actions error:") || Contains(cause, "had issue communicating");
  co_return config.status().WithContext(
      typed ? "failed to generate JIT config with Actions service error"
            : "failed to generate JIT config with generic error");
}

Task<Result<kube::Object>> CreateJitSecret(Context& context, const Runner& runner, StringMap data) {
  co_return (
      co_await context.kube.Create(kube::kSecrets, NewJitSecret(context.settings, runner, data)))
      .WithContext("failed to create jit secret");
}

Task<Status> RecordRegistration(Context& context, Runner& runner, Json fields) {
  co_return (co_await context.PatchStatus(names::kRunners, runner, fields))
      .WithContext("failed to update runner status for RunnerId/RunnerName/RunnerJITConfig");
}

// Keeps the JIT config in the runner's status, from which the Secret can be made again.
class JitInStatus final : public JitStore {
 public:
  JitInStatus(Context& context, Runner& runner) : context_(context), runner_(runner) {}

  Task<Step> Register() override {
    if (runner_.id() != 0) co_return Step::Continue();
    const Result<actions::JitConfig> config = co_await RequestJitConfig(context_, runner_);
    if (config.Is(kNameFreed)) co_return Next::Requeue();
    ARCSIM_CO_TRY(config);
    encoded_ = config->encoded;
    ARCSIM_CO_TRY(co_await RecordRegistration(context_, runner_,
                                              {{"runnerId", config->runner.id},
                                               {"runnerName", config->runner.name},
                                               {"runnerJITConfig", encoded_}}));
    if (!context_.traits.creates_runner_pod_in_one_pass) co_return Next::Done();
    co_return Step::Continue();
  }

  Task<Step> EnsureSecret() override {
    Result<kube::Object> secret = co_await context_.Get(kube::kSecrets, runner_.key());
    if (secret.Is(kube::kNotFound)) {
      if (encoded_.empty()) encoded_ = Text(runner_.status(), "runnerJITConfig");
      ARCSIM_CO_TRY(co_await CreateJitSecret(context_, runner_, {{"jitToken", encoded_}}));
      if (!context_.traits.creates_runner_pod_in_one_pass) co_return Next::Requeue();
      secret = co_await context_.Get(kube::kSecrets, runner_.key());
    }
    ARCSIM_CO_ASSIGN(secret_, context_.LogIfFailed("Failed to fetch secret", std::move(secret)));
    co_return Step::Continue();
  }

  const kube::Object& GetSecret() const override { return *secret_; }

 private:
  Context& context_;
  Runner& runner_;
  // If the CRD prunes the config from the status, this copy still serves the current reconcile.
  std::string encoded_;
  std::optional<kube::Object> secret_;
};

// Keeps the JIT config in the Secret, from which the status gets the runner's id and name.
class JitInSecret final : public JitStore {
 public:
  JitInSecret(Context& context, Runner& runner) : context_(context), runner_(runner) {}

  Task<Step> Register() override {
    Result<kube::Object> stored = co_await context_.Get(kube::kSecrets, runner_.key());
    if (stored.Is(kube::kNotFound)) {
      ARCSIM_CO_STEP(co_await CreateSecret());
    } else {
      ARCSIM_CO_ASSIGN(secret_, context_.LogIfFailed("Failed to fetch secret", std::move(stored)));
    }
    if (runner_.id() != 0) co_return Step::Continue();
    if (context_.traits.records_runner_id_with_pod) co_return co_await CheckId();
    co_return co_await CopyIdToStatus();
  }

  Task<Step> EnsureSecret() override { co_return Step::Continue(); }
  const kube::Object& GetSecret() const override { return *secret_; }

 private:
  Next Retry() const {
    return context_.traits.records_runner_id_with_pod ? Next::After(500ms) : Next::Requeue();
  }

  // A Secret with no valid id is replaced, unless a pod already uses it.
  Task<Step> CheckId() {
    const Status valid = context_.LogIfFailed("Runner config secret contains an invalid runner ID",
                                              RunnerIdIn(*secret_).status());
    if (valid.ok()) co_return Step::Continue();
    const Status pod = (co_await context_.kube.Get(kube::kPods, runner_.key())).status();
    if (pod.ok()) co_return valid;
    ARCSIM_CO_TRY(
        pod.Ignoring(kube::kNotFound)
            .WithContext("failed to check runner pod before replacing invalid jitconfig secret"));
    ARCSIM_CO_TRY((co_await context_.kube.Delete(kube::kSecrets, runner_.key()))
                      .WithContext("failed to delete the corrupted runner config secret"));
    co_return Retry();
  }

  Task<Step> CreateSecret() {
    const Result<actions::JitConfig> config = co_await RequestJitConfig(context_, runner_);
    if (config.Is(kNameFreed)) co_return Retry();
    if (config.Is(kNameTaken)) {
      context_.log.Info("JIT config cannot be created for this ephemeral runner, issuing delete");
      co_return (co_await context_.kube.Delete(names::kRunners, runner_.key()))
          .WithContext("failed to delete the ephemeral runner");
    }
    ARCSIM_CO_TRY(
        context_.LogIfFailed("Failed to create ephemeral runners secret", config.status()));
    StringMap data = {{"jitToken", config->encoded},
                      {"runnerName", config->runner.name},
                      {"runnerId", std::to_string(config->runner.id)},
                      {"scaleSetId", std::to_string(config->runner.scale_set_id)}};
    ARCSIM_CO_ASSIGN(secret_, (co_await CreateJitSecret(context_, runner_, std::move(data)))
                                  .WithContext("failed to create secret"));
    co_return Step::Continue();
  }

  Task<Step> CopyIdToStatus() {
    const auto id = ParseInt(kube::SecretValue(*secret_, "runnerId").value_or(""));
    if (!id) {
      context_.log.Error("Runner config secret is corrupted: missing runnerId");
      if ((co_await context_.kube.Delete(kube::kSecrets, runner_.key())).ok())
        co_return Next::Requeue();
      co_return Status::Error("failed to delete the corrupted runner config secret");
    }
    const std::string name = kube::SecretValue(*secret_, "runnerName").value_or("");
    ARCSIM_CO_TRY(
        co_await RecordRegistration(context_, runner_, {{"runnerId", *id}, {"runnerName", name}}));
    co_return Step::Continue();
  }

  Context& context_;
  Runner& runner_;
  std::optional<kube::Object> secret_;
};

}  // namespace

std::unique_ptr<JitStore> JitStore::Make(Context& context, Runner& runner) {
  if (context.traits.jit_config_in_status) return std::make_unique<JitInStatus>(context, runner);
  return std::make_unique<JitInSecret>(context, runner);
}

}  // namespace arcsim::scaleset
