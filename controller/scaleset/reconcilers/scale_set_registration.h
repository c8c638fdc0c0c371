#pragma once

#include "controller/scaleset/reconcilers/context.h"

// What the AutoscalingRunnerSet reconciler does at GitHub. Each function records the outcome in the
// object's annotations.
namespace arcsim::scaleset {

// Registers it, or else changes its runner group or its name. Continues if all three were right.
Task<Step> EnsureRegistered(Context& context, ScaleSet& scale_set);

// Continues if GitHub still has the scale set, which must have an id.
Task<Step> RegisterAgainIfMissing(Context& context, ScaleSet& scale_set);

// Does nothing if it is not registered.
Task<Status> UnregisterScaleSet(Context& context, ScaleSet& scale_set);

}  // namespace arcsim::scaleset
