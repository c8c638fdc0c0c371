#pragma once

#include <string>

#include "reports/suite_results.h"

namespace arcsim::reports {

// What --junit writes: a test suite for each file, and a test case for each variant and release.
// It keeps to the elements and attributes that Jenkins' strict schema allows.
std::string JunitReport(const SuiteResults& suite);

}  // namespace arcsim::reports
