#include "fakes/schema/addresses.h"

#include <array>

#include <arpa/inet.h>

#include "core/base/text.h"

namespace arcsim::schema {
namespace {

std::optional<std::int64_t> ParseNumberUpTo(std::string_view text, std::int64_t most) {
  if (text.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const std::optional<std::int64_t> number = ParseInt(text);
  return number && *number <= most ? number : std::nullopt;
}

std::optional<IpAddress> ParseIpV4(std::string_view text) {
  Strings octets = Split(text, '.');
  if (octets.size() != 4) return std::nullopt;
  for (std::string& octet : octets) {
    const std::optional<std::int64_t> number = ParseNumberUpTo(octet, 255);
    if (!number) return std::nullopt;
    octet = std::to_string(*number);
  }
  return IpAddress{.canonical = Join(octets, ".")};
}

std::optional<IpAddress> ParseIpV6(std::string_view text) {
  in6_addr address{};
  if (inet_pton(AF_INET6, std::string(text).c_str(), &address) != 1) return std::nullopt;
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  const std::string_view canonical = inet_ntop(AF_INET6, &address, buffer.data(), buffer.size());
  constexpr std::string_view kMapped = "::ffff:";
  if (canonical.starts_with(kMapped) && Contains(canonical, ".")) {
    return ParseIpV4(canonical.substr(kMapped.size()));
  }
  return IpAddress{.is_v6 = true, .canonical = std::string(canonical)};
}

}  // namespace

std::optional<IpAddress> ParseIp(std::string_view text) {
  return Contains(text, ":") ? ParseIpV6(text) : ParseIpV4(text);
}

Strings CheckIp(std::string_view text) {
  if (ParseIp(text)) return {};
  return {"must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)"};
}

Strings CheckCidr(std::string_view text) {
  const Strings parts = Split(text, '/');
  if (parts.size() == 2 && ParseIp(parts[0]) &&
      ParseNumberUpTo(parts[1], Contains(parts[0], ":") ? 128 : 32)) {
    return {};
  }
  return {"must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)"};
}

}  // namespace arcsim::schema
