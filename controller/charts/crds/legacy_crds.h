#pragma once

#include <vector>

#include "core/base/json.h"

namespace arcsim::charts {

struct LegacyCrdTraits {
  // The items of a runner's lists of containers have no properties, yet still require a name.
  bool prunes_containers = false;
  // There are short names, and the few fields that came with them.
  bool has_short_names = false;

  auto operator<=>(const LegacyCrdTraits&) const = default;
};

// The CRDs of the three kinds that the legacy controller reconciles.
std::vector<SharedJson> LegacyCrds(const LegacyCrdTraits& traits);

}  // namespace arcsim::charts
