#include "sim/world/egress.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::sim {
namespace {

// A firewall drops the packets, so the caller waits until it gives up.
constexpr Duration kDialTimeout = 30s;

std::string WithoutSpace(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
  return text;
}

Status CheckProxy(const Url& wanted, const std::string& given) {
  const Url used = ParseUrl(given).value_or(Url());
  if (Lower(used.hostname()) != Lower(wanted.hostname())) {
    return Status::Error(
        fmt::format("proxyconnect tcp: dial tcp: lookup {}: no such host", used.hostname()));
  }
  if (used.port() != wanted.port()) {
    return Status::Error(
        fmt::format("proxyconnect tcp: dial tcp {}:{}: connect: connection refused",
                    used.hostname(), used.port()));
  }
  const bool logged_in = wanted.user_info.empty() || used.user_info == wanted.user_info;
  return logged_in ? Status() : Status::Error("Proxy Authentication Required");
}

}  // namespace

Task<Status> Egress::Connect(Clock& clock, const Request& request, bool to_api_server) const {
  const Dialing dialing = request.dialing != nullptr ? *request.dialing : Dialing();
  const Url server = ParseUrl(request.origin).value_or(Url());
  if (!proxy.empty() && !dialing.proxy.empty()) {
    ARCSIM_CO_TRY(CheckProxy(ParseUrl(proxy).value_or(Url()), dialing.proxy));
    if (to_api_server) {
      const std::string method = request.method.substr(0, 1) + Lower(request.method.substr(1));
      co_return Status::Error(
          fmt::format("{} {}: Forbidden", method, Quote(request.origin + request.path)));
    }
  } else if (!proxy.empty() && !to_api_server) {
    co_await clock.Sleep(kDialTimeout);
    co_return Status::Error(
        fmt::format("dial tcp {}:{}: i/o timeout", server.hostname(), server.port()));
  }
  const bool to_github = !to_api_server && !server.hostname().ends_with(".azure.net");
  if (private_ca.empty() || !to_github || server.scheme != "https" ||
      Contains(WithoutSpace(dialing.root_cas), WithoutSpace(private_ca))) {
    co_return Status();
  }
  co_return Status::Error(
      "tls: failed to verify certificate: x509: certificate signed by unknown authority");
}

}  // namespace arcsim::sim
