#pragma once

#include "controller/metrics/registry.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {

// The controller's metrics. A series outlives its object, as in ARC. Both setters fail if the
// object's config URL is bad.
class Gauges {
 public:
  explicit Gauges(metrics::Registry& registry);

  Status SetRunners(const RunnerSet& runner_set, const RunnerCounts& counts);
  Status SetListener(const Listener& listener, bool running);

 private:
  metrics::Family& pending_runners_;
  metrics::Family& running_runners_;
  metrics::Family& failed_runners_;
  metrics::Family& running_listeners_;
};

}  // namespace arcsim::scaleset
