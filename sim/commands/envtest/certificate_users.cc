#include "sim/commands/envtest/certificate_users.h"

namespace arcsim::envtest {

void CertificateUsers::Identify(const std::optional<net::PeerCertificate>& peer, Request& request) {
  if (peer && peer->trusted && !peer->common_name.empty()) {
    request.headers.Set("authorization",
                        "Bearer " + TokenFor(peer->common_name, peer->organizations));
  } else if (!peer && BearerToken(request).empty()) {
    request.headers.Set("authorization",
                        "Bearer " + TokenFor("system:anonymous", {"system:unauthenticated"}));
  }
}

const std::string& CertificateUsers::TokenFor(const std::string& user, const Strings& groups) {
  std::string& token = tokens_[{user, groups}];
  if (token.empty()) token = server_.IssueToken(user, groups);
  return token;
}

}  // namespace arcsim::envtest
