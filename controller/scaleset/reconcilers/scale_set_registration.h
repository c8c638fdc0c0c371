#pragma once

#include "controller/scaleset/reconcilers/context.h"

// A scale set's record at GitHub, which its annotations mirror.
namespace arcsim::scaleset {

// Creates or adopts the record, or moves or renames it. Goes on only if nothing was needed.
Task<Step> RegisterScaleSet(Context& context, ScaleSet& scale_set);

// Deletes the record, if the scale set knows of one.
Task<Status> UnregisterScaleSet(Context& context, ScaleSet& scale_set);

}  // namespace arcsim::scaleset
