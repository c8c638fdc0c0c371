#pragma once

#include <string_view>

#include "core/base/json.h"

namespace arcsim::charts::schema {

// What a CRD knows of pods: what Kubernetes 1.21 had, and the changes up to each later version that
// some release of ARC was built with.
struct PodApi {
  bool v1_28 = false;
  bool v1_32 = false;
  bool v1_34 = false;
  bool v1_35 = false;
};

// The schema that ARC's CRDs have for a built-in type, such as "core.v1.PodSpec".
Json BuiltIn(std::string_view type, const PodApi& api);

// Makes every list of resource claims within `schema` a plain one, as ARC's build does to some.
void UntypeResourceClaims(Json& schema);

}  // namespace arcsim::charts::schema
