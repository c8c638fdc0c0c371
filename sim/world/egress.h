#pragma once

#include <string>

#include "core/net/http.h"
#include "core/runtime/clock.h"

namespace arcsim::sim {

// What stands between the cluster's pods and the world outside. By default nothing does.
struct Egress {
  // A header on the requests of a real binary, which has dialled by itself.
  static constexpr std::string_view kAlreadyConnected = "x-arcsim-already-connected";

  bool is_open() const { return proxy.empty() && private_ca.empty(); }

  // If set, the outside can be reached only through the proxy at this URL, with its login if it has
  // one. The proxy cannot reach into the cluster.
  std::string proxy;
  // If set, GitHub's certificate is signed by the CA with this PEM certificate.
  std::string private_ca;

  // Connects as the request's own settings say, and fails as Go does.
  Task<Status> Connect(Clock& clock, const Request& request, bool to_api_server) const;
};

}  // namespace arcsim::sim
