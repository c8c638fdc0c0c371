#pragma once

#include <string>

#include "core/base/json.h"

namespace arcsim::sim {

inline constexpr std::string_view kRedacted = "[redacted]";

// Replaces the Secret data, tokens, JIT configs and passwords in URLs in an object or a record.
Json Redact(Json value);
std::string RedactText(std::string text);
// The same for the Helm value at a dotted path, which may show it to be a credential.
Json RedactHelmValue(const std::string& path, Json value);

// A CRD without its megabytes of schema, or any other object as it is.
SharedJson WithoutSchemas(const SharedJson& object);

}  // namespace arcsim::sim
