#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "core/net/real/socket.h"
#include "fakes/apiserver/api_server.h"

namespace arcsim::envtest {

// The fake API server knows users by their tokens. This gives a token to each client certificate's
// subject, and one to the anonymous user.
class CertificateUsers {
 public:
  explicit CertificateUsers(apiserver::ApiServer& server) : server_(server) {}

  // As on a real server, a trusted certificate comes before a token. A request with neither is
  // anonymous, unless it has a certificate that is not trusted, which leaves it to get 401.
  void Identify(const std::optional<net::PeerCertificate>& peer, Request& request);

 private:
  const std::string& TokenFor(const std::string& user, const Strings& groups);

  apiserver::ApiServer& server_;
  std::map<std::pair<std::string, Strings>, std::string> tokens_;
};

}  // namespace arcsim::envtest
