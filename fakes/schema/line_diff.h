#pragma once

#include <string>
#include <string_view>

namespace arcsim::schema {

// The hunks of a unified diff with three lines of context. Lines are paired as difflib pairs them,
// since its output is part of the API server's messages.
std::string UnifiedDiff(std::string_view before, std::string_view after);

}  // namespace arcsim::schema
