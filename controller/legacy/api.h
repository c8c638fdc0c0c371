#pragma once

#include <string>
#include <string_view>

#include "controller/github/rest_client.h"
#include "controller/legacy/behaviour.h"
#include "core/kube/object.h"
#include "core/kube/resource.h"

namespace arcsim::legacy {

inline const kube::Resource kRunners{"actions.summerwind.dev", "v1alpha1", "runners", "Runner"};
inline const kube::Resource kRunnerReplicaSets{"actions.summerwind.dev", "v1alpha1",
                                               "runnerreplicasets", "RunnerReplicaSet"};
inline const kube::Resource kRunnerDeployments{"actions.summerwind.dev", "v1alpha1",
                                               "runnerdeployments", "RunnerDeployment"};

inline constexpr std::string_view kRunnerFinalizer = "runner.actions.summerwind.dev";
inline constexpr std::string_view kTemplateHashLabel = "runner-template-hash";
inline constexpr std::string_view kPodHashLabel = "pod-template-hash";
inline constexpr std::string_view kDeploymentNameLabel = "runner-deployment-name";
inline constexpr std::string_view kRegistrationOnly = "actions-runner-controller/registration-only";

// `object` as it is once the controller has read it into its Go type and written it out again.
// Unknown fields go, and those that are always written appear: a container of {} gains `name: ""`.
Result<Json> Typed(const kube::Resource& resource, Json object, const Behaviour& behaviour);

// Refuses, with a 422, an object whose runners do not have exactly one scope.
Status Validate(const kube::Resource& resource, const Json& object);

actions::RunnerScope ScopeOf(const kube::Object& runner);

// Such a runner registers and exits, so that GitHub queues jobs for a set that is scaled to zero.
inline bool IsRegistrationOnly(const kube::Object& runner) {
  return Has(runner.annotations(), kRegistrationOnly);
}

// The `replicas` of a RunnerDeployment's or RunnerReplicaSet's spec, which default to one.
inline std::int64_t DesiredReplicas(const Json& spec) {
  return Has(spec, "replicas") ? Int(spec, "replicas") : 1;
}

}  // namespace arcsim::legacy
