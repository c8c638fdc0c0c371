#pragma once

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// Returns an AutoscalingListener its account, Role, binding and Secrets, and keeps its pod running.
Task<Step> ReconcileListener(Context& context, Listener listener);

}  // namespace arcsim::scaleset
