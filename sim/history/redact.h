#pragma once

#include <string>

#include "core/base/json.h"

namespace arcsim::sim {

inline constexpr std::string_view kRedacted = "[redacted]";

// An object or record that is fit to show: Secret data, tokens, JIT configs and the passwords in
// URLs are replaced.
Json Redact(Json value);
std::string RedactText(std::string text);

// A CRD without its megabytes of schema, or any other object as it is.
SharedJson WithoutSchemas(const SharedJson& object);

}  // namespace arcsim::sim
