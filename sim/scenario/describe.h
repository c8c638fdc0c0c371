#pragma once

#include <string>

#include "sim/match/filter.h"

// Puts records and patterns into words for a failure, with their secrets left out.
namespace arcsim::sim {

std::string ShowPattern(const Filter& filter, const Pattern& pattern);

// Names a record of the filter's subject, and says in which fields it differs from `pattern`.
std::string ShowDifference(const Filter& filter, const Json& record, const Pattern& pattern,
                           const Saved& saved);

// A map of seconds, as "p50 3s, p95 1m2s".
std::string ShowDurations(const Json& seconds);

}  // namespace arcsim::sim
