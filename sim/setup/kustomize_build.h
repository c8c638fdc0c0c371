#pragma once

#include <vector>

#include "sim/setup/file_graph.h"
#include "sim/setup/forms/kustomization.h"

namespace arcsim::setup {

// The objects that a kustomization gives. The user's `kustomize` is run only if a setting may
// change one that leads to ARC. It warns of remote or missing parts that could matter. Throws
// InputError.
std::vector<Manifest> BuildKustomization(Reading& reading, FileGraph& graph,
                                         Kustomization kustomization);

}  // namespace arcsim::setup
