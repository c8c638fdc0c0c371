#include "controller/listener/scaler.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/runtime/await.h"

namespace arcsim::listener {
namespace {

// ARC's listener patches through client-go's discovery client, and so has that client's limits.
constexpr RateLimit kPatchRate{.per_second = 5, .burst = 300};
constexpr Duration kPatchTimeout = 32s;

RateLimit PatchRateOf(const releases::ListenerTraits& traits, const Config& config) {
  if (!traits.configurable_patch_rate) return kPatchRate;
  const auto setting = [&](std::string_view name, int fallback) {
    const std::int64_t value = Int(config.scaler, name);
    return value < 1 ? fallback : static_cast<int>(std::min<std::int64_t>(value, 1'000'000));
  };
  return {.per_second = static_cast<double>(setting("qps", 50)), .burst = setting("burst", 100)};
}

Json JobStatus(const actions::JobMessage& job, bool with_job_id) {
  Json status = {{"jobRepositoryName", job.owner() + "/" + job.repository()}};
  if (job.request_id() != 0) status["jobRequestId"] = job.request_id();
  if (job.workflow_run_id() != 0) status["workflowRunId"] = job.workflow_run_id();
  if (!job.workflow_ref().empty()) status["jobWorkflowRef"] = job.workflow_ref();
  if (!job.display_name().empty()) status["jobDisplayName"] = job.display_name();
  if (with_job_id && !job.job_id().empty()) status["jobId"] = job.job_id();
  return status;
}

}  // namespace

Scaler::Scaler(Process& process, const releases::ListenerTraits& traits, const Config& config,
               kube::ClientConfig kube)
    : process_(process),
      reports_job_id_(traits.reports_job_id),
      runner_set_(config.runner_set),
      limits_(config.limits),
      calculator_(config.limits, traits),
      kube_(process.clock, process.network, std::move(kube)),
      bucket_(PatchRateOf(traits, config)) {}

Task<Status> Scaler::RecordJob(const actions::JobMessage& job) {
  const Log& log = process_.log;
  log.Info(fmt::format(
      "Updating job info for the runner runnerName={} ownerName={} repoName={} requestId={}",
      job.runner_name(), job.owner(), job.repository(), job.request_id()));
  const auto patch = [&] { return Json{{"status", JobStatus(job, reports_job_id_)}}; };
  const Status patched = co_await Send(
      kube_.PatchStatus(names::kRunners, {runner_set_.ns, job.runner_name()}, patch()));
  if (patched.ok()) {
    log.Info("Ephemeral runner status updated with the merge patch successfully.");
    co_return patched;
  }
  if (patched.code() == 404) {
    log.Info(
        "Ephemeral runner not found, skipping patching of ephemeral runner status runnerName=" +
        job.runner_name());
    co_return Status();
  }
  co_return patched.WithContext(
      fmt::format("could not patch ephemeral runner status, patch JSON: {}, error", Dump(patch())));
}

Task<Result<std::optional<std::int64_t>>> Scaler::Scale(PollResult poll) {
  const Log& log = process_.log;
  const std::optional<Decision> next = calculator_.Next(poll);
  if (!next) co_return std::nullopt;
  const Decision& decision = *next;
  log.Info(
      fmt::format(R"(Calculated target runner count "assigned job"={} decision={} min={} max={})",
                  decision.assigned_jobs, decision.replicas, limits_.min, limits_.max));

  // Go omits a zero `replicas`, so ARC's merge patch removes the field instead of setting it.
  Json patch;
  patch["spec"]["patchID"] = decision.patch_id;
  patch["spec"]["replicas"] = decision.replicas == 0 ? Json() : Json(decision.replicas);
  const std::string text = Dump(patch);
  log.Info("Preparing EphemeralRunnerSet update json=" + text);

  const Status patched =
      co_await Send(kube_.Patch(names::kRunnerSets, runner_set_, std::move(patch)));
  if (!patched.ok()) {
    co_return patched.WithContext(
        fmt::format("could not patch ephemeral runner set , patch JSON: {}, error", text));
  }
  log.Info(fmt::format("Ephemeral runner set scaled. namespace={} name={} replicas={}",
                       runner_set_.ns, runner_set_.name, decision.replicas));
  co_return decision.replicas;
}

Task<Status> Scaler::Send(Task<Result<kube::Object>> patch) {
  Clock& clock = process_.clock;
  if (const Duration wait = bucket_.Reserve(clock.Now()); wait > 0s) co_await clock.Sleep(wait);
  const auto outcome = co_await WithTimeout(clock, kPatchTimeout, std::move(patch));
  co_return outcome ? outcome->status() : Status::Error("context deadline exceeded");
}

}  // namespace arcsim::listener
