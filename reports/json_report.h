#pragma once

#include <string>
#include <vector>

#include "reports/results.h"

namespace arcsim::reports {

// What --json writes. Users' programs read it, so fields are only ever added.
std::string JsonReport(const std::vector<ScenarioResult>& results);

}  // namespace arcsim::reports
