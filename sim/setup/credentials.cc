#include "sim/setup/credentials.h"

#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/scenario/credentials.h"
#include "sim/setup/nodes.h"

namespace arcsim::setup {
namespace {

constexpr std::string_view kAppId = "github_app_id";
constexpr std::string_view kInstallationId = "github_app_installation_id";
constexpr std::string_view kPrivateKey = "github_app_private_key";
// Fixed, so that runs repeat. Nobody has its key.
constexpr std::string_view kStandInCertificate = R"(-----BEGIN CERTIFICATE-----
MIIBPDCB76ADAgECAhRkmvhl9RmsziRwqcYZzxQI2n4jbTAFBgMrZXAwEzERMA8G
A1UEAwwIc3RhbmQtaW4wIBcNMjYxMjI1MTcxMDUyWhgPMjEyNjEyMDExNzEwNTJa
MBMxETAPBgNVBAMMCHN0YW5kLWluMCowBQYDK2VwAyEAcLJ8DlrnlilnEOTa213+
Ktba3TxMREy4K/XeCOQdwdyjUzBRMB0GA1UdDgQWBBRk2oJD++M8s+L9dJU7TrD/
Iko/6zAfBgNVHSMEGDAWgBRk2oJD++M8s+L9dJU7TrD/Iko/6zAPBgNVHRMBAf8E
BTADAQH/MAUGAytlcANBAGLT8DziOVwiHfGAjPuzoFcsw7rU/AlW0rBNAstCrHvA
+Cofsd9yfQYZURYLjEKE2Y5S6Dn7NzrGE8XBZEFlNgY=
-----END CERTIFICATE-----
)";

bool IsPlaceholderCredential(std::string_view key, const std::string& text) {
  // An App may be named by its client id. A number with an exponent is a real id that Helm has
  // spoilt.
  static const RE2 id(R"([1-9][\d.e+]*|Iv[\w.]+)");
  constexpr std::size_t kShortestRealKey = 400;
  if (key == kPrivateKey) return text.size() < kShortestRealKey;
  return !RE2::FullMatch(std::string(Trim(text)), id);
}

}  // namespace

std::string StandInValueFor(std::string_view key) {
  if (key == kAppId || key == kInstallationId) return "1";
  if (key == kPrivateKey) return std::string(sim::StandInAppKey());
  return std::string(key.ends_with(".crt") || key.ends_with(".pem") ? kStandInCertificate
                                                                    : "stand-in");
}

Strings ReplacePlaceholderCredentials(Json& credentials) {
  Strings replaced;
  if (!Text(credentials, "github_token").empty()) return replaced;
  for (const std::string_view key : {kAppId, kInstallationId, kPrivateKey}) {
    if (!credentials.contains(key)) continue;
    if (!IsPlaceholderCredential(key, ScalarText(At(credentials, key)))) continue;
    credentials[key] = StandInValueFor(key);
    replaced.emplace_back(key);
  }
  return replaced;
}

}  // namespace arcsim::setup
