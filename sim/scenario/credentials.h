#pragma once

#include <string_view>

#include "core/base/json.h"

namespace arcsim::sim {

// An RSA key that ARC can read, and that belongs to no GitHub App.
std::string_view StandInAppKey();

// Replaces the credentials anywhere in values, manifests or steps, so that they can be shared.
// Unlike Redact, it leaves what still plays the same: a key that can be read becomes another such
// key, and a credential that is blank or malformed stays so.
Json ReplaceCredentials(Json value);

}  // namespace arcsim::sim
