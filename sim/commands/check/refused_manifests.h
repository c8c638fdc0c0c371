#pragma once

#include "sim/setup/setup.h"

namespace arcsim::check {

// Takes out, with a note, the manifests that the API server refuses and that ARC does not need: a
// GitOps tool would go on without them, and try them again. It tries them on a cluster of their
// own, and one that is taken at the second try moves to the end.
void LeaveOutRefusedManifests(setup::Setup& setup);

}  // namespace arcsim::check
