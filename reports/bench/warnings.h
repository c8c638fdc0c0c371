#pragma once

#include "reports/bench/bench_results.h"

namespace arcsim::reports {

// The ways in which the figures or the cheapest setting could mislead, each as a sentence that is
// not escaped. They follow from the results alone.
Strings Warnings(const BenchResults& results);

}  // namespace arcsim::reports
