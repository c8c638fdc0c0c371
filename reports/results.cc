#include "reports/results.h"

namespace arcsim::reports {

std::string ScenarioResult::Title() const {
  return variant.empty() ? name : name + " [" + variant + "]";
}

std::string_view Name(Verdict verdict) {
  return verdict == Verdict::kPassed   ? "passed"
         : verdict == Verdict::kFailed ? "failed"
                                       : "invalid";
}

}  // namespace arcsim::reports
