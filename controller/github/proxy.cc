#include "controller/github/proxy.h"

#include <algorithm>
#include <array>
#include <optional>

#include <arpa/inet.h>

#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::actions {
namespace {

// The bits of an IPv4 or IPv6 address, as a string of '0' and '1', or "" for anything else.
std::string AddressBits(std::string_view text) {
  const std::string address(Trim(text, "[]"));
  const bool v6 = Contains(address, ":");
  std::array<unsigned char, 16> bytes{};
  if (inet_pton(v6 ? AF_INET6 : AF_INET, address.c_str(), bytes.data()) != 1) return "";
  std::string bits;
  for (int i = 0; i < (v6 ? 128 : 32); ++i) {
    bits += ((bytes[i / 8] >> (7 - i % 8)) & 1) != 0 ? '1' : '0';
  }
  return bits;
}

bool IsInRange(std::string_view host, std::string_view range) {
  const std::size_t slash = range.find('/');
  const std::string address = AddressBits(host);
  const std::string network = AddressBits(range.substr(0, slash));
  const std::optional<std::int64_t> length = ParseInt(range.substr(slash + 1));
  if (address.empty() || address.size() != network.size() || !length || *length < 0) return false;
  return address.compare(0, *length, network, 0, *length) == 0;
}

bool IsExempt(const std::string& host, int port, std::string_view entry) {
  if (entry == "*") return true;
  if (Contains(entry, "/")) return IsInRange(host, entry);
  if (const std::size_t colon = entry.rfind(':');
      colon != std::string_view::npos && AddressBits(entry).empty()) {
    if (ParseInt(entry.substr(colon + 1)) != port) return false;
    entry = entry.substr(0, colon);
  }
  if (const std::string bits = AddressBits(entry); !bits.empty()) return bits == AddressBits(host);
  if (entry.starts_with("*.")) entry.remove_prefix(1);
  if (entry.starts_with('.')) return host.ends_with(entry);
  return !entry.empty() && (host == entry || host.ends_with("." + std::string(entry)));
}

bool IsLoopback(const std::string& host) {
  return host == "localhost" || IsInRange(host, "127.0.0.0/8") || IsInRange(host, "::1/128");
}

}  // namespace

ProxySettings ProxySettings::FromEnvironment(const StringMap& env) {
  const auto read = [&env](std::string_view name) {
    const std::string& value = Lookup(env, name);
    return value.empty() ? Lookup(env, Lower(name)) : value;
  };
  return {read("HTTP_PROXY"), read("HTTPS_PROXY"), read("NO_PROXY")};
}

std::string ProxySettings::For(std::string_view origin) const {
  if (empty()) return "";
  const std::optional<Url> url = ParseUrl(origin);
  if (!url) return "";
  const std::string& proxy = url->scheme == "https" ? https : http;
  const std::string host = Lower(url->hostname());
  const auto exempts = [&](const std::string& entry) {
    return IsExempt(host, url->port(), Trim(entry));
  };
  if (proxy.empty() || IsLoopback(host) ||
      std::ranges::any_of(Split(Lower(no_proxy), ','), exempts)) {
    return "";
  }
  return Contains(proxy, "://") ? proxy : "http://" + proxy;
}

std::shared_ptr<const Dialing> WithProxyFromEnvironment(Dialing dialing, std::string_view origin,
                                                        const StringMap& env) {
  dialing.proxy = ProxySettings::FromEnvironment(env).For(origin);
  return std::make_shared<const Dialing>(std::move(dialing));
}

}  // namespace arcsim::actions
