#pragma once

#include <string>
#include <string_view>

#include "controller/github/rest_client.h"
#include "controller/legacy/traits.h"
#include "controller/names/keys.h"
#include "core/kube/object.h"
#include "core/kube/resource.h"

namespace arcsim::legacy {

// `object` as it is once the controller has read it into its Go type and written it out again.
// Unknown fields go, and those that are always written appear: a container of {} gains `name: ""`.
Result<Json> ThroughGoTypes(const kube::Resource& resource, Json object, const Traits& traits);

// Refuses, with a 422, an object whose runners do not have exactly one scope.
Status Validate(const kube::Resource& resource, const Json& object);

actions::RunnerScope ScopeOf(const kube::Object& runner);

// Such a runner registers and exits, so that GitHub queues jobs for a set that is scaled to zero.
inline bool IsRegistrationOnly(const kube::Object& runner) {
  return Has(runner.annotations(), names::kRegistrationOnlyAnnotation);
}

// The `replicas` of a RunnerDeployment's or RunnerReplicaSet's spec, which default to one.
inline std::int64_t DesiredReplicas(const Json& spec) {
  return Has(spec, "replicas") ? Int(spec, "replicas") : 1;
}

}  // namespace arcsim::legacy
