#include "fakes/github/runner/job_execution.h"

#include "core/base/text.h"

namespace arcsim::github {

Task<Status> JobExecution::Run(Json job) {
  const Duration duration(Int(job, "nanoseconds"));
  const bool required = host_.runs_job_containers &&
                        IsOneOf(Lower(Lookup(process_.env, "ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER")),
                                {"true", "1", "$true"});
  // A job that does not say is taken to suit its runner.
  const bool has_container = Has(job, "container") ? At(job, "container") != false : required;
  if (required && !has_container) {
    co_return Status::Error(
        "Jobs without a job container are forbidden on this runner, please add a 'container:' to "
        "your job or contact your self-hosted runner administrator.");
  }
  if (has_container && host_.runs_job_containers) {
    if (ContainerHook::IsConfigured(process_.env)) {
      JobContainer container{.has_credentials = Flag(job, "container", "credentials")};
      if (Has(job, "container", "image")) container.image = Text(job, "container", "image");
      co_return co_await RunInWorkflowPod(std::move(container), duration);
    }
    if (host_.is_docker_running && !host_.is_docker_running()) {
      co_return Status::Error(
          "Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker "
          "daemon running?");
    }
  }
  co_await process_.clock.Sleep(duration);
  co_return Status();
}

Task<Status> JobExecution::RunInWorkflowPod(JobContainer container, Duration duration) {
  hook_.emplace(process_, version_);
  ARCSIM_CO_ASSIGN(const kube::Key pod, co_await hook_->PrepareJob(std::move(container)));
  const std::shared_ptr<Latch> ended = host_.container_end(pod, ContainerHook::kJobContainer);
  if (ended == nullptr || co_await ended->WaitFor(duration)) {
    co_return Status::Error(
        "failed to run script step: command terminated with non-zero exit code");
  }
  co_return Status();
}

Task<> JobExecution::CleanUp() {
  if (!hook_) co_return;
  // The job's result is settled by now, and ARC deletes what is left along with the runner.
  std::ignore = co_await hook_->CleanUp();
  hook_.reset();
}

}  // namespace arcsim::github
