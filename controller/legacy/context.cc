#include "controller/legacy/context.h"

#include <algorithm>

#include "controller/legacy/api.h"
#include "core/kube/merge_patch.h"

namespace arcsim::legacy {

Status Context::LogIfFailed(std::string_view message, Status status) const {
  if (!status.ok()) log().Error(message, status);
  return status;
}

Result<kube::Object> Context::Decode(const kube::Resource& resource,
                                     const kube::Object& cached) const {
  ARCSIM_ASSIGN(Json typed, ThroughGoTypes(resource, cached.json(), settings.traits));
  return kube::Object(Share(std::move(typed)));
}

Task<Status> Context::SetStatus(const kube::Resource& resource, kube::Object object,
                                Json status) const {
  if (status == object.status()) co_return Status();
  Json patch;
  patch["status"] = kube::MakeMergePatch(AsEntries(object.status()), status);
  co_return (co_await kube.PatchStatus(resource, object.key(), std::move(patch))).status();
}

Task<Result<std::optional<actions::ListedRunner>>> Context::FindRegistration(
    kube::Object runner) const {
  ARCSIM_CO_ASSIGN(const auto listed, co_await github.ListRunners(ScopeOf(runner)));
  const auto found = std::ranges::find(listed, runner.name(), &actions::ListedRunner::name);
  co_return found == listed.end() ? std::nullopt : std::optional(*found);
}

Task<Result<RunnerState>> Context::StateAtGitHub(kube::Object runner) const {
  const auto found = co_await FindRegistration(runner);
  if (found.Is(actions::kRateLimited)) {
    // ARC logs a 30 s delay but also returns the error, so the work queue uses its own backoff.
    log().Error(
        "Failed to check if runner is busy due to GitHub API rate limit. Retrying in 30s to avoid "
        "excessive GitHub API calls",
        found.status());
  }
  ARCSIM_CO_TRY(found);
  if (!found->has_value()) co_return RunnerState::kUnregistered;
  if (!(*found)->online) co_return RunnerState::kOffline;
  co_return (*found)->busy ? RunnerState::kBusy : RunnerState::kIdle;
}

}  // namespace arcsim::legacy
