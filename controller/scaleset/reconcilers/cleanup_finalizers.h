#pragma once

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// Takes the cleanup finalizer off the chart's objects that a scale set's annotations name. The
// manager's Role and binding go last, since they grant the right to do the rest. It continues
// once none is left.
Task<Step> RemoveCleanupFinalizers(Context& context, const ScaleSet& scale_set);

}  // namespace arcsim::scaleset
