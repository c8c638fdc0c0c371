#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::names {

// The hash in an object's name, of up to eight characters. It is the one that ARC computes.
std::string NameHash(std::string_view text);

// A hash for a label or an annotation. It changes when ARC's does and has the same form, but not
// the same value: ARC hashes a dump of its Go structs.
std::string ContentHash(const Json& value);

}  // namespace arcsim::names
