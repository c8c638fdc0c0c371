#pragma once

#include "fakes/cluster/scheduler/scheduler.h"

// When the autoscaler may take away a node that still has pods.
namespace arcsim::cluster {

// Whether its pods ask for less than half of its CPU, and of its memory.
bool IsUnderused(const NodeInfo& node_info);

// Whether nothing forbids evicting the node's pods, and all of them would fit on other nodes.
bool CanConsolidate(const Scheduler& scheduler, const kube::Object& node,
                    const kube::Informer& budgets);

// An annotation of either autoscaler that keeps a node, even an empty one.
bool IsProtectedNode(const kube::Object& node);

}  // namespace arcsim::cluster
