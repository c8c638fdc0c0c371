#pragma once

#include "controller/scaleset/settings.h"
#include "core/base/status.h"

// Each returns a spec as it is once a release has decoded it into its Go types and encoded it
// again: unknown and empty fields are gone, and pod templates have the fields that Go always
// writes. They fail if the spec cannot be decoded.
namespace arcsim::scaleset {

Result<Json> TypedScaleSetSpec(const Json& spec, const Settings& settings);
Result<Json> TypedRunnerSpec(const Json& spec, const Settings& settings);

}  // namespace arcsim::scaleset
