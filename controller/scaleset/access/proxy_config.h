#pragma once

#include <functional>
#include <string>

#include "controller/github/proxy.h"
#include "core/client/client.h"

namespace arcsim::scaleset {

// Returns the `username` and `password` stored under `name`, for the proxy of `scheme`.
using ProxyLoginReader =
    std::function<Task<Result<StringMap>>(std::string name, std::string scheme)>;

// The URLs of a `proxy` block, with the credentials that it refers to written into them.
Task<Result<actions::ProxySettings>> ResolveProxy(const Json& proxy, ProxyLoginReader read_login);

// Reads logins from Secrets in `ns`. If `noun` is given, a failure says "failed to get NOUN NAME".
ProxyLoginReader LoginsFromSecrets(kube::Client& client, std::string ns, std::string noun = "");

}  // namespace arcsim::scaleset
