#pragma once

#include <vector>

#include "core/runtime/events.h"
#include "reports/results.h"

namespace arcsim::sim {

// Looks for one kind of trouble.
class Checker {
 public:
  virtual ~Checker() = default;

  virtual void Observe(Time now, const event::Any& happened) = 0;
  virtual void Report(Time now, std::vector<reports::Finding>& findings) const = 0;
};

}  // namespace arcsim::sim
