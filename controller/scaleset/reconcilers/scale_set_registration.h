#pragma once

#include "controller/scaleset/reconcilers/context.h"

// What the AutoscalingRunnerSet reconciler does at GitHub. Each function records the outcome in the
// object's annotations.
namespace arcsim::scaleset {

// Creates the scale set at GitHub, or adopts one of the same name and runner group.
Task<Status> RegisterScaleSet(Context& context, ScaleSet& scale_set);

// These two require that it is registered.
Task<Status> ChangeRunnerGroup(Context& context, ScaleSet& scale_set);
Task<Status> RenameScaleSet(Context& context, ScaleSet& scale_set);

// Does nothing if it is not registered.
Task<Status> UnregisterScaleSet(Context& context, ScaleSet& scale_set);

}  // namespace arcsim::scaleset
