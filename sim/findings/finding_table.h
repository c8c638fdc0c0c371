#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/json.h"

namespace arcsim::sim {

class Checker;

// One kind of finding. The ids that scenarios and the schema accept, the checkers that run, and the
// checks at the end of each of `explore`'s runs all come from these rows.
struct FindingKind {
  std::string_view id;
  std::unique_ptr<Checker> (*make_checker)();
  // Findings are reported in this order, which puts symptoms before what may be causing them.
  int report_order = 0;
  // What `explore` claims of a run that has no such finding. If it is empty, it claims nothing.
  std::string_view end_check;
  // The first end check to fail names the failure, so this order puts causes before symptoms.
  int end_check_order = 0;
};

// This one is read from a release's values and not from the trace, so it has no checker and no row.
inline constexpr std::string_view kIgnoredValueId = "ignored-value";

std::span<const FindingKind> FindingKinds();
Strings FindingIds();
// The rows, sorted by one of their two orders.
std::vector<FindingKind> FindingKindsBy(int FindingKind::* order);

}  // namespace arcsim::sim
