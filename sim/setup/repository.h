#pragma once

#include "sim/setup/reading.h"

namespace arcsim::setup {

// Hands each of the reading's files to the reader of its form, and follows them to the files that
// they name. Afterwards the reading has every install and manifest, or an error in its place.
void ReadRepository(Reading& reading);

}  // namespace arcsim::setup
