#pragma once

#include <string>
#include <string_view>

#include "controller/github/credentials.h"
#include "core/base/time.h"

namespace arcsim::actions {

// The RS256 token with which a GitHub App signs in. Fails as Go does on a key that it cannot read.
Result<std::string> SignAppJwt(const Credentials& app, Time now);

// A JWT's `exp`. The signature is not checked.
Result<Time> JwtExpiry(std::string_view token);

// Whether any block of this PEM text is a certificate that can be read.
bool HasCertificate(std::string_view pem);

}  // namespace arcsim::actions
