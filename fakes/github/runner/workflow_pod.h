#pragma once

#include <string>

#include "core/base/json.h"

// The pod in which the container hook runs a job.
namespace arcsim::github {

// For the mode `kubernetes`, in which the job shares the runner's work volume.
Json WorkflowSpecWithClaim(const std::string& image, const std::string& claim);
// For `kubernetes-novolume`, in which an init container of the runner's image fills empty volumes.
Json WorkflowSpecWithoutClaim(const std::string& image, const std::string& runner_image);

Json AffinityForNode(const std::string& node);

// Lays the user's template over the pod. Containers, volumes, variables, mounts and ports are
// added, and any other field replaces. The container named `$job` is laid over the job's.
void MergeHookTemplate(Json& pod, const Json& pod_template);

}  // namespace arcsim::github
