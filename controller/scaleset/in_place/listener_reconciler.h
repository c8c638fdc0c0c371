#pragma once

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset::in_place {

// Keeps an AutoscalingListener's account, Role, binding, Secrets and pod as they are wanted. A
// stopped listener has none of them.
Task<Step> ReconcileListener(Context& context, Listener listener);

}  // namespace arcsim::scaleset::in_place
