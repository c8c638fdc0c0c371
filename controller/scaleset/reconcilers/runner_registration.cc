#include "controller/scaleset/reconcilers/runner_registration.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

Task<Result<std::int64_t>> FindRunnerIdByName(Context& context, const Runner& runner) {
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   (co_await context.github.ClientFor(runner.github()))
                       .WithContext("failed to get actions client for a runner without a recorded "
                                    "ID or jitconfig secret"));
  ARCSIM_CO_ASSIGN(const std::optional<actions::RunnerReference> found,
                   (co_await github->FindRunner(runner.name()))
                       .WithContext("failed to get runner by name for a runner without a recorded "
                                    "ID or jitconfig secret"));
  if (!found) co_return 0;
  if (found->scale_set_id == runner.scale_set_id()) co_return found->id;
  co_return Status::Error(fmt::format(
      "runner registration {} found by name belongs to runner scale set {}, expected {}", found->id,
      found->scale_set_id, runner.scale_set_id()));
}

}  // namespace

Task<Status> UnregisterRunner(Context& context, const Runner& runner) {
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   (co_await context.github.ClientFor(runner.github()))
                       .WithContext("failed to get actions client for runner"));
  co_return (co_await github->RemoveRunner(runner.id()))
      .WithContext("failed to remove runner from the service");
}

Task<Status> RemoveRunnerIfKnown(actions::Client& github, std::int64_t id) {
  const Status removed = co_await github.RemoveRunner(id);
  co_return !removed.ok() && removed.code() == 404 ? Status()
                                                   : removed.Ignoring(actions::kRunnerNotFound);
}

Task<Result<std::int64_t>> FindRunnerId(Context& context, const Runner& runner) {
  if (runner.id() < 0)
    co_return Status::Error(fmt::format("invalid runner ID in status: {}", runner.id()));
  if (runner.id() > 0) co_return runner.id();
  const Result<kube::Object> secret = co_await context.Get(kube::kSecrets, runner.key());
  if (secret.Is(kube::kNotFound)) co_return co_await FindRunnerIdByName(context, runner);
  ARCSIM_CO_TRY(secret.status().WithContext(
      "failed to read the jitconfig secret of a runner without a recorded ID"));
  co_return RunnerIdIn(*secret);
}

Result<std::int64_t> RunnerIdIn(const kube::Object& jit_secret) {
  const std::string text = kube::SecretValue(jit_secret, "runnerId").value_or("");
  const std::optional<std::int64_t> id = ParseInt(text);
  if (id > 0) return *id;
  return Status::Error(id ? text
                          : fmt::format("strconv.Atoi: parsing {}: invalid syntax", Quote(text)))
      .WithContext("invalid runner ID in jitconfig secret");
}

Task<Result<bool>> IsRegistered(Context& context, const Runner& runner) {
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   (co_await context.github.ClientFor(runner.github()))
                       .WithContext("failed to get Actions client for ScaleSet"));
  const Status found = (co_await github->GetRunner(runner.id())).status();
  ARCSIM_CO_TRY(found.Ignoring(actions::kRunnerNotFound)
                    .WithContext("failed to check if runner exists in GitHub service"));
  co_return found.ok();
}

}  // namespace arcsim::scaleset
