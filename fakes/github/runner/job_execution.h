#pragma once

#include <optional>

#include "fakes/github/runner/container_hook.h"

namespace arcsim::github {

// What a runner does with one job: it sets up the job's container, if there is one, and lets the
// job's duration pass.
class JobExecution {
 public:
  // `process` and `host` outlive it.
  JobExecution(Process& process, const RunnerHost& host, std::optional<RunnerVersion> version)
      : process_(process), host_(host), version_(version) {}

  // `job` is what a job frame holds. It fails if the job's steps could not be run to their end.
  Task<Status> Run(Json job);
  // Removes what Run made, whether that ended or was cancelled.
  Task<> CleanUp();

 private:
  Task<Status> RunInWorkflowPod(JobContainer container, Duration duration);

  Process& process_;
  const RunnerHost& host_;
  std::optional<RunnerVersion> version_;
  std::optional<ContainerHook> hook_;
};

}  // namespace arcsim::github
