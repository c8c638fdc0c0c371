#pragma once

#include "controller/charts/definition.h"
#include "core/kube/object.h"

namespace arcsim::charts {

// The account of the controller that will serve a scale set. What `controllerServiceAccount` does
// not give comes from the cluster's Deployments.
Result<kube::Key> FindControllerAccount(const Context& context);

}  // namespace arcsim::charts
