#pragma once

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// Gives an AutoscalingListener its account, Role, binding and Secrets, and keeps its pod running.
Task<Step> ReconcileListener(Context& context, Listener listener);

}  // namespace arcsim::scaleset
