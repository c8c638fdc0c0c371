#pragma once

#include "sim/setup/reading.h"
#include "sim/setup/setup.h"

namespace arcsim::setup {

// What the install's kustomizations make of the objects that its chart renders, or nothing if they
// leave them as they are. Throws InputError.
std::optional<std::vector<Json>> PostRender(Reading& reading, const Install& install,
                                            const std::vector<Json>& rendered);

}  // namespace arcsim::setup
