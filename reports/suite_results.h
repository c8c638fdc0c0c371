#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "reports/results.h"
#include "reports/shard.h"

namespace arcsim::reports {

// All that one run of the program has to report.
struct SuiteResults {
  std::vector<ScenarioResult> results;
  // For each result, what PackTimeline gave, or "" if none was kept.
  Strings timelines;
  // The scenarios that Ctrl-C stopped or came before. Their verdicts mean nothing.
  std::vector<ScenarioResult> unfinished;

  // Set if these are only one machine's part of the suite.
  std::optional<Shard> shard;
  // What `check` found in its files.
  std::optional<InstallList> install_list;

  std::ptrdiff_t Count(Verdict verdict) const {
    return std::ranges::count(results, verdict, &ScenarioResult::verdict);
  }
};

}  // namespace arcsim::reports
