#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/kube/quantity.h"
#include "core/kube/resource.h"

// What objects count for in a ResourceQuota. Admission and the quota controller must agree on it.
namespace arcsim::apiserver {

using Quantities = std::map<std::string, kube::Quantity, std::less<>>;

// From a map of names to quantities.
Quantities ToQuantities(const Json& amounts);

// A pod's "requests" or "limits" as a whole: the most that its containers need at any one time.
Quantities PodResources(const Json& pod, std::string_view side);

// What one object uses, by the names that a quota's `hard` may have.
Quantities QuotaUsage(const kube::Resource& resource, const Json& object);
// Whether objects of this resource are what counts towards a name in `hard`.
bool CountsTowards(const kube::Resource& resource, std::string_view name);
// Whether an object is within the scopes of a quota. A quota without scopes covers everything.
bool MatchesScopes(const Json& quota, const kube::Resource& resource, const Json& object);

}  // namespace arcsim::apiserver
