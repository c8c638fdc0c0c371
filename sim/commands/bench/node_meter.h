#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/kube/object.h"
#include "fakes/cluster/cluster.h"
#include "reports/bench/bench_results.h"
#include "sim/commands/bench/gauge.h"

namespace arcsim::sim {

// Counts the nodes of each group, for what they cost.
class NodeMeter {
 public:
  explicit NodeMeter(const std::vector<cluster::NodeGroup>& groups);

  // `more` is 1 for a node that has come, and -1 for one that has gone.
  void Count(Time now, const kube::Object& node, int more);
  // Fills in the run's node groups, and its node-hours, CPU-hours and price.
  void Read(Time from, Time to, reports::BenchRun& run) const;

 private:
  struct Group {
    reports::NodeGroupUse use;
    Gauge nodes;
  };

  std::map<std::string, Group> groups_;
};

}  // namespace arcsim::sim
