#pragma once

#include "sim/setup/forms/kustomization.h"

namespace arcsim::setup {

// Adds the objects of `configMapGenerator` and `secretGenerator`. They get no hash in their names,
// so whatever refers to them finds them as it is. One whose file is missing is left out, since
// repositories do not hold the files of their Secrets.
void AddGenerated(Reading& reading, const Origin& origin, Kustomization& kustomization);

}  // namespace arcsim::setup
