#pragma once

#include <string>

#include "reports/suite_results.h"

namespace arcsim::reports {

// Users' programs read this, so fields are only ever added.
Json ToJson(const ScenarioResult& result);
Json ToJson(const SuiteResults& suite);

// What --json writes.
std::string JsonReport(const SuiteResults& suite);

}  // namespace arcsim::reports
