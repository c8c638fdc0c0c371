#pragma once

#include <string>
#include <vector>

#include "reports/results.h"
#include "reports/timeline.h"

// What `run --verbose` prints. However large the run, each part has only a few lines.
namespace arcsim::reports {

std::string ShowFindingHistory(const std::vector<SeenFinding>& history);

// The steps, faults and jobs, and the histories of the pods and of objects whose kind is a key of
// `kinds`.
std::string ShowRunAccount(const Timeline& timeline, const StringMap& kinds);

}  // namespace arcsim::reports
