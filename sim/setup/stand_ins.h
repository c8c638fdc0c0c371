#pragma once

#include "sim/setup/setup.h"

namespace arcsim::setup {

// Supplies what a setup refers to but does not hold, each with a note: credentials, other Secrets
// and ConfigMaps, accounts, priority and runtime classes, schedulers, CSI volumes, and nodes with
// the labels that its pods ask for, unless it has nodes. Throws InputError if a chart refuses its
// values.
void AddStandIns(Setup& setup);

// The part of that which adds what the scale sets and controllers among `objects` refer to and is
// not among them. Returns the specs of their pods.
std::vector<Json> AddStandInsForReferences(const std::vector<kube::Object>& objects, Setup& setup);

// What a result says of one of those.
std::string StandInNote(const std::string& kind, const kube::Key& key);

// The part of that which a chart needs before it can be rendered.
void StandInForVaultAndBlankCredentials(Install& chart, Strings& notes);

}  // namespace arcsim::setup
