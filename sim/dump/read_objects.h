#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/dump/listing.h"

namespace arcsim::dump {

// Reads YAML or JSON: Lists, single objects, or several of either one after another. Throws
// InputError, which may name arcsim's `command`.
std::vector<Listing> ReadListings(std::string_view text, const std::string& file,
                                  std::string_view command);

// When an object's deletion was asked for. A pod's deletionTimestamp is later, by its grace period.
std::optional<Time> DeletionBegan(const kube::Object& object);

}  // namespace arcsim::dump
