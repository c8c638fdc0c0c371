#pragma once

#include <filesystem>
#include <string>

#include "reports/suite_results.h"

namespace arcsim::reports {

// An `::error` workflow command for each failure, or for each finding of a result that failed on
// its findings alone. GitHub wants paths from the top of the checkout, which is `workspace`.
std::string Annotations(const ScenarioResult& result, const std::filesystem::path& workspace);

// Markdown for a job's summary page, cut to fit well within the 1 MiB that GitHub takes.
std::string StepSummary(const SuiteResults& suite);

}  // namespace arcsim::reports
