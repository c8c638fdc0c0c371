#pragma once

#include <string_view>

#include "fakes/schema/field.h"

namespace arcsim::schema {

inline constexpr std::string_view kRequiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";
inline constexpr std::string_view kPreferredTerms =
    "preferredDuringSchedulingIgnoredDuringExecution";

void CheckAffinity(Field affinity);
void CheckTopologySpread(Field constraints);
void CheckTolerations(Field tolerations);
void CheckTaintEffect(Field effect);

}  // namespace arcsim::schema
