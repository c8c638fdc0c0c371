#pragma once

#include <vector>

#include "sim/setup/forms/kustomization.h"

namespace arcsim::setup {

// What the user's own `kustomize` or `kubectl` makes of a kustomization. The program is given a
// copy that names only files which arcsim has copied beside it, so it has nothing to fetch and no
// plug-in to run. It is nothing if neither program is installed. Throws InputError if it fails.
std::optional<std::vector<Manifest>> BuildWithKustomize(Reading& reading,
                                                        const Kustomization& kustomization);

// The error for a setting that needs the program, where there is none.
InputError NeedsKustomize(const Node& setting);

}  // namespace arcsim::setup
