#pragma once

#include "controller/scaleset/settings.h"
#include "core/base/status.h"

// What a spec becomes on its way through a release's Go types: fields that the release lacks and
// empty ones are gone, and pod templates have what Go always writes. These fail if it cannot be
// decoded.
namespace arcsim::scaleset {

Result<Json> TypedScaleSetSpec(const Json& spec, const Settings& settings);
Result<Json> TypedRunnerSpec(const Json& spec, const Settings& settings);

}  // namespace arcsim::scaleset
