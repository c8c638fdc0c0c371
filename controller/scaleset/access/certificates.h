#pragma once

#include <string>

#include "core/client/client.h"

// Reads the certificate that a `githubServerTLS` block names, from a ConfigMap in `ns`. ARC does so
// in two places, with different checks and error texts.
namespace arcsim::scaleset {

// For the controller's own calls. Fails unless the text holds a certificate.
Task<Result<std::string>> ReadRootCertificates(kube::Client& client, std::string ns,
                                               const Json& tls);

// For a listener's config, which takes any text.
Task<Result<std::string>> ReadListenerCertificate(kube::Client& client, std::string ns,
                                                  const Json& tls);

}  // namespace arcsim::scaleset
