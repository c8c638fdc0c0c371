#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/dump/listing.h"

namespace arcsim::dump {

// Reads YAML or JSON: Lists, single objects, or several of either one after another. Throws
// InputError.
std::vector<Listing> ReadListings(std::string_view text, const std::string& file);

// When an object's deletion was asked for. A pod's deletionTimestamp is later, by its grace period.
std::optional<Time> DeletionBegan(const kube::Object& object);

}  // namespace arcsim::dump
