#include "controller/github/vault.h"

#include <fmt/format.h>

#include "controller/github/exchange.h"
#include "controller/github/retry.h"
#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::actions {

Status AzureKeyVault::Validate(const Process& process) const {
  if (tenant_id.empty()) return Status::Error("tenant_id is not set");
  if (client_id.empty()) return Status::Error("client_id is not set");
  if (!ParseUrl(url)) {
    return Status::Error(
        fmt::format("failed to parse url: parse {}: invalid URI for request", Quote(url)));
  }
  if (certificate_path.empty()) return Status::Error("cert path must be provided");
  if (!process.files.contains(certificate_path)) {
    return Status::Error(
        fmt::format("cert path {} does not exist: stat {}: no such file or directory",
                    Quote(certificate_path), certificate_path));
  }
  return {};
}

Task<Result<std::string>> ReadVaultSecret(Process& process, AzureKeyVault vault, std::string name) {
  const std::string origin = ParseUrl(vault.url).value_or(Url()).origin();
  const Request request{.method = "GET",
                        .origin = origin,
                        .path = "/secrets/" + std::move(name),
                        .query = {{"api-version", "7.5"}},
                        .dialing = std::make_shared<Dialing>(vault.proxy.For(origin), "")};
  ARCSIM_CO_ASSIGN(const Response reply,
                   (co_await SendWithRetries(process.clock, process.network, request, {}))
                       .WithContext("failed to get secret"));
  if (reply.code != 200) {
    co_return Status(reply.code, "",
                     fmt::format("failed to get secret: GET {}: RESPONSE {}: {}", UrlOf(request),
                                 StatusLine(reply.code), BodyText(reply)));
  }
  ARCSIM_CO_ASSIGN(const SharedJson secret,
                   DecodeObject(reply).WithContext("failed to get secret"));
  if (!Has(*secret, "value")) co_return Status::Error("secret value is nil");
  co_return Text(*secret, "value");
}

}  // namespace arcsim::actions
