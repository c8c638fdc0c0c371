#pragma once

#include <map>

#include "core/runtime/trace.h"
#include "reports/results.h"

namespace arcsim::check {

// Follows the jobs that are queued after it is constructed.
class UpgradeMeter {
 public:
  UpgradeMeter(Trace& trace, Time now);

  // Fills in what has become of them by now.
  void Measure(Time now, reports::UpgradeCost& cost) const;

 private:
  std::map<std::int64_t, event::Job> jobs_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::check
