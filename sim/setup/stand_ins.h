#pragma once

#include "sim/setup/setup.h"

namespace arcsim::setup {

// Supplies what a setup refers to but does not hold, each with a note: credentials, other Secrets
// and ConfigMaps, accounts, priority and runtime classes, schedulers, CSI volumes, and nodes with
// the labels that its pods ask for, unless it has nodes. Throws InputError if a chart refuses its
// values.
void AddStandIns(Setup& setup);

// The part of AddStandIns that a chart needs before it can be rendered.
void StandInForVaultAndBlankCredentials(Install& chart, Strings& notes);

}  // namespace arcsim::setup
