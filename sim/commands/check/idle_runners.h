#pragma once

#include "sim/setup/setup.h"

namespace arcsim::check {

// Lowers the largest minRunners, with a note, if there would be many hundreds of idle runners in
// all. `check` installs and changes every scale set in the same instant, which no team does, and so
// many would be slow to play and would run into GitHub's limit on registrations.
void LimitIdleRunners(setup::Setup& setup);

}  // namespace arcsim::check
