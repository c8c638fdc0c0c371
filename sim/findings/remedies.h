#pragma once

#include <string_view>

namespace arcsim::sim {

// What usually puts right an error that reads like this one.
std::string_view RemedyFor(std::string_view error);

}  // namespace arcsim::sim
