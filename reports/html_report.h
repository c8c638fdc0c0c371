#pragma once

#include <string>

#include "reports/suite_results.h"

namespace arcsim::reports {

// What --html writes: the files of reports/page and the data, as one page that fetches nothing.
std::string HtmlReport(const SuiteResults& suite);

}  // namespace arcsim::reports
