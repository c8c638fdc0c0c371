#pragma once

#include <map>

#include "controller/metrics/registry.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {

// The controller's metrics. A series outlives its object, as in ARC. The setters fail if the
// object's config URL is bad.
class Gauges {
 public:
  explicit Gauges(metrics::Registry& registry);

  Status SetRunners(const RunnerSet& runner_set, const RunnerCounts& counts);
  // Moves one runner to the gauge of its phase. One with no phase, or being deleted, is in none.
  Status FollowRunner(const Runner& runner);
  Status SetListener(const Listener& listener, bool running);

 private:
  // Null for a phase that has no gauge.
  metrics::Family* GaugeOf(std::string_view phase);

  metrics::Family& pending_runners_;
  metrics::Family& running_runners_;
  metrics::Family& failed_runners_;
  metrics::Family& succeeded_runners_;
  metrics::Family& outdated_runners_;
  metrics::Family& running_listeners_;
  // The gauge in which FollowRunner last counted each runner.
  std::map<kube::Key, metrics::Family*> counted_;
};

}  // namespace arcsim::scaleset
