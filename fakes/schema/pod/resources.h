#pragma once

#include <map>
#include <string>

#include "core/kube/quantity.h"
#include "fakes/schema/field.h"

namespace arcsim::schema {

void CheckContainerResources(Field resources, const Json& spec);
// Checks the resources of the pod as a whole.
void CheckPodResources(Field spec);
void CheckResourceClaims(Field claims);
void CheckOverhead(Field overhead);

// The most that a pod's containers request at any one time.
std::map<std::string, kube::Quantity> PeakRequests(const Json& spec);

}  // namespace arcsim::schema
