#include "fakes/github/state/job.h"

#include <fmt/format.h>

namespace arcsim::github {
namespace {

// A job that names no repository is said to come from one within its scale set's scope.
std::pair<std::string, std::string> OwnerAndRepository(const Job& job) {
  const std::string& named = job.spec.repository;
  if (const std::size_t slash = named.find('/'); slash != std::string::npos) {
    return {named.substr(0, slash), named.substr(slash + 1)};
  }
  const Scope& scope = job.pool->scope;
  return {scope.owner.empty() ? "example" : scope.owner,
          scope.repository.empty() ? "app" : scope.repository};
}

}  // namespace

Json JobMessage(const Job& job, std::string_view type, std::string_view result, Time now) {
  constexpr int kDigits = 3;
  const event::Job& record = job.record;
  auto [owner, repository] = OwnerAndRepository(job);
  Json message;
  message["messageType"] = type;
  message["runnerRequestId"] = record.id;
  message["jobId"] = job.guid;
  message["workflowRunId"] = record.id;
  message["jobDisplayName"] = kJobName;
  message["jobWorkflowRef"] =
      fmt::format("{}/{}/.github/workflows/ci.yml@refs/heads/main", owner, repository);
  message["ownerName"] = std::move(owner);
  message["repositoryName"] = std::move(repository);
  message["eventName"] = "push";
  message["requestLabels"] = record.runs_on;
  message["queueTime"] = FormatTime(record.queued, kDigits);
  if (record.assigned) message["scaleSetAssignTime"] = FormatTime(*record.assigned, kDigits);
  if (record.started) {
    message["runnerAssignTime"] = FormatTime(*record.started, kDigits);
    message["runnerId"] = job.runner_id;
    message["runnerName"] = record.runner;
  }
  if (!result.empty()) {
    message["result"] = result;
    message["finishTime"] = FormatTime(now, kDigits);
  }
  return message;
}

}  // namespace arcsim::github
