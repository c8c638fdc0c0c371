#pragma once

#include <string_view>

#include "core/kube/object.h"

namespace arcsim::scaleset {

// A Secret's `data`, from plain text, and back.
Json EncodeSecretData(const StringMap& plain);
StringMap DecodeSecretData(const kube::Object& secret);

// An environment variable that takes its value from a Secret.
Json EnvFromSecret(std::string_view name, std::string_view secret, std::string_view key);
// Appends the variables for those parts of `proxy` that are set.
void AppendProxyEnv(const Json& proxy, std::string_view secret, Json& env);

}  // namespace arcsim::scaleset
