#pragma once

#include <optional>
#include <string>

#include "sim/setup/reading.h"

// Secrets as repositories keep them: as an ExternalSecret, a SealedSecret, or encrypted by SOPS.
namespace arcsim::setup {

// Values that SOPS has encrypted, with a variable in the place of each.
Json WithVariablesForEncrypted(Json values);

Strings DataKeys(const Manifest& holder);
// The text under a key of a ConfigMap or a Secret, decoded, unless it is missing or encrypted.
std::optional<Node> ReadableData(const Manifest& holder, const std::string& key);

// The Secret that one of these forms makes, with a stand-in under each key.
struct MadeSecret {
  std::string form;
  std::string name;
  // Null if the file does not tell which keys it will have.
  Json secret;
};
std::optional<MadeSecret> SecretMadeBy(const Manifest& manifest);

}  // namespace arcsim::setup
