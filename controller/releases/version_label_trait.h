#pragma once

#include "controller/releases/release.h"

namespace arcsim::releases {

inline constexpr TraitInfo kChartSanitizesVersionLabel = {
    "chartSanitizesVersionLabel", Since("0.11.0", 3729),
    "A + in the controller chart's version becomes _ in the pod's version label."};

}  // namespace arcsim::releases
