#pragma once

#include "sim/setup/inventory.h"

namespace arcsim::setup {

// Turns the version that an install's files give into one release: a range becomes the newest that
// is modelled within it. It leaves the version empty if the files do not say. Throws InputError for
// one that cannot be played.
void ResolveVersion(Install& install, const InventoryOptions& options);

// Gives each install that has no version that of another in its cluster, or else the default.
void AssumeVersions(std::vector<Install>& cluster);

}  // namespace arcsim::setup
