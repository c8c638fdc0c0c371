#include "reports/results.h"

namespace arcsim::reports {

std::string Warning::Text() const {
  return finding ? finding->id + ": " + finding->Message() : message;
}

std::string ScenarioResult::Title() const {
  return variant.empty() ? name : name + " [" + variant + "]";
}

std::string ScenarioResult::Subject() const {
  if (!legacy_chart.empty()) return "legacy chart " + legacy_chart;
  return (real.binaries.empty() ? "ARC " : "real ARC ") + arc;
}

InputError ScenarioResult::ToInputError() const {
  return {failures.front().location, failures.front().message};
}

std::string_view Name(Verdict verdict) {
  return verdict == Verdict::kPassed   ? "passed"
         : verdict == Verdict::kFailed ? "failed"
                                       : "invalid";
}

}  // namespace arcsim::reports
