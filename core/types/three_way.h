#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::types {

inline constexpr std::string_view kLastAppliedAnnotation =
    "kubectl.kubernetes.io/last-applied-configuration";

struct Patch {
  std::string_view content_type;
  Json body;  // {} if there is nothing to change.
};

// The patch that client-side `kubectl apply` sends: it sets what differs between `live` and
// `desired`, removes what `last_applied` (null if unknown) had and `desired` has not, and leaves
// the rest alone. It is strategic if `desired` is of a built-in kind, and a JSON merge patch
// otherwise. Helm 3 sends the same for built-in kinds; for custom resources it ignores `live`,
// which is kube::MakeMergePatch(last_applied, desired).
Result<Patch> MakeThreeWayPatch(const Json& last_applied, const Json& desired, const Json& live);

// The value of kLastAppliedAnnotation that records `desired`.
std::string LastAppliedText(Json desired);
// `desired` with itself recorded in that annotation, as kubectl sends it.
Json WithLastApplied(Json desired);
// What that annotation of `live` records, or null.
Json LastApplied(const Json& live);

}  // namespace arcsim::types
