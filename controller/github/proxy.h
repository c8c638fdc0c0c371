#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/net/http.h"

namespace arcsim::actions {

// Proxy URLs, with any credentials in them, and the comma-separated hosts that bypass them.
struct ProxySettings {
  std::string http;
  std::string https;
  std::string no_proxy;

  static ProxySettings FromEnvironment(const StringMap& env);

  bool empty() const { return http.empty() && https.empty(); }
  // The proxy through which to reach `origin`, by Go's rules, or "" to connect directly.
  std::string For(std::string_view origin) const;
};

// Go's client for Kubernetes obeys the same variables, so the API server must be in NO_PROXY.
std::shared_ptr<const Dialing> WithProxyFromEnvironment(Dialing dialing, std::string_view origin,
                                                        const StringMap& env);

}  // namespace arcsim::actions
