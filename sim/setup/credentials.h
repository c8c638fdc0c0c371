#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::setup {

// A value that works under this key of a Secret or a ConfigMap: a real key for a GitHub App,
// numbers for its ids, a certificate for a CA, and otherwise a word.
std::string StandInValueFor(std::string_view key);

// Replaces the App ids and private key in `credentials` that are only placeholders, as public files
// have them. A key that is long enough to be a real one stays, even if it is damaged. Returns the
// names of those replaced.
Strings ReplacePlaceholderCredentials(Json& credentials);

}  // namespace arcsim::setup
