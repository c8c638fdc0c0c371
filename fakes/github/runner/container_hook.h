#pragma once

#include <optional>
#include <string>

#include "core/client/client.h"
#include "fakes/github/runner.h"
#include "fakes/github/runner_protocol.h"

namespace arcsim::github {

// The runner's hook for Kubernetes, which runs a job's container in a pod of its own. It acts
// through the API server under the runner pod's ServiceAccount. Failures are in the hook's words.
class ContainerHook {
 public:
  // Whether a runner with these variables hands containers to the hook.
  static bool IsConfigured(const StringMap& env);

  // `process` outlives it. `version` is the runner's, which decides the hook's, if it is known.
  ContainerHook(Process& process, std::optional<RunnerVersion> version);

  // Makes the workflow pod for a job's container, and gives its key once it is running.
  Task<Result<kube::Key>> PrepareJob(JobContainer container);
  // Deletes the pods and Secrets that it has made.
  Task<Status> CleanUp();

  static constexpr std::string_view kJobContainer = "job";

 private:
  const std::string& Env(std::string_view name) const { return Lookup(process_.env, name); }
  bool uses_volume() const;
  Json MetadataFor(std::string_view suffix) const;

  Task<Status> CheckPermissions();
  Result<Json> ReadTemplate() const;
  Task<Result<kube::Object>> CreatePod(const JobContainer& container, const Json& pod_template);
  Task<Status> AddPlacement(Json& spec);
  Task<Result<std::string>> CreateRegistrySecret();
  Task<Status> WaitUntilRunning(kube::Key pod);
  Task<Status> DeleteAll(const kube::Resource& resource);

  Process& process_;
  std::optional<RunnerVersion> version_;
  std::string ns_;
  // Empty until the hook has found its credentials.
  std::optional<kube::Client> client_;
};

}  // namespace arcsim::github
