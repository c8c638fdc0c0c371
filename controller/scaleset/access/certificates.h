#pragma once

#include <string>

#include "core/client/client.h"

// Two readings of a `githubServerTLS` block, whose ConfigMap is in `ns`.
namespace arcsim::scaleset {

// For the controller's own calls. Fails unless the text holds a certificate.
Task<Result<std::string>> ReadRootCertificates(kube::Client& client, std::string ns,
                                               const Json& tls);

// For a listener's config, which takes any text.
Task<Result<std::string>> ReadListenerCertificate(kube::Client& client, std::string ns,
                                                  const Json& tls);

}  // namespace arcsim::scaleset
