#pragma once

#include <string_view>

#include "core/base/json.h"

namespace arcsim::charts::schema {

// Which pod fields a CRD has: those of Kubernetes 1.21, with the changes of each later version that
// is true here. These are the versions that releases of ARC were built with.
struct PodApi {
  bool v1_28 = false;
  bool v1_32 = false;
  bool v1_34 = false;
  bool v1_35 = false;
  bool v1_37 = false;
  // Whether the CRD also has the limits that 1.37 puts on evictionResponders.
  bool limits_eviction_responders = false;
};

// The schema that ARC's CRDs have for a built-in type, such as "core.v1.PodSpec".
Json BuiltIn(std::string_view type, const PodApi& api);

// Removes the list type from every list of resource claims within `schema`, as ARC's build does for
// some of its CRDs.
void DropListTypeOfResourceClaims(Json& schema);

}  // namespace arcsim::charts::schema
