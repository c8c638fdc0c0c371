#include "core/net/url.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim {
namespace {

std::optional<std::string> Unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      plain += text[i];
      continue;
    }
    const std::string_view digits = text.substr(i + 1, 2);
    unsigned char byte = 0;
    const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), byte, 16);
    if (error != std::errc() || stop - digits.begin() != 2) return std::nullopt;
    plain += static_cast<char>(byte);
    i += 2;
  }
  return plain;
}

std::string Escape(std::string_view text, std::string_view also_safe) {
  std::string escaped;
  for (const char c : text) {
    const bool alphanumeric =
        (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (alphanumeric || also_safe.find(c) != std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return escaped;
}

// As in Go, a pair that cannot be read is left out.
Params ParseQuery(std::string_view text) {
  Params query;
  for (const std::string& pair : Split(ReplaceAll(text, "+", " "), '&')) {
    const std::size_t equals = std::min(pair.find('='), pair.size());
    auto name = Unescape(pair.substr(0, equals));
    auto value = Unescape(pair.substr(std::min(equals + 1, pair.size())));
    if (!pair.empty() && name && value) query.Add(*std::move(name), *std::move(value));
  }
  return query;
}

// Where the port's colon is in a host, which may be an IPv6 address in brackets.
std::size_t PortColon(std::string_view host) {
  return host.ends_with(']') ? std::string_view::npos : host.rfind(':');
}

}  // namespace

std::string Url::hostname() const {
  return std::string(Trim(host.substr(0, PortColon(host)), "[]"));
}

int Url::port() const {
  const std::size_t colon = PortColon(host);
  const auto written = colon == std::string::npos ? std::nullopt : ParseInt(host.substr(colon + 1));
  return static_cast<int>(written.value_or(scheme == "https" ? 443 : 80));
}

std::optional<Url> ParseUrl(std::string_view text) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) return std::nullopt;
  text = text.substr(0, text.find('#'));
  Url url;
  if (!text.starts_with('/')) {
    const std::size_t scheme_end = text.find("://");
    if (scheme_end == 0 || scheme_end == std::string_view::npos) return std::nullopt;
    url.scheme = Lower(text.substr(0, scheme_end));
    text.remove_prefix(scheme_end + 3);
    const std::string_view authority = text.substr(0, text.find_first_of("/?"));
    text.remove_prefix(authority.size());
    const std::size_t at = authority.rfind('@');
    if (at != std::string_view::npos) url.user_info = authority.substr(0, at);
    url.host = authority.substr(at + 1);
    if (Contains(url.host, " ") || Contains(url.scheme, " ")) return std::nullopt;
  }
  const std::size_t question = text.find('?');
  auto path = Unescape(text.substr(0, question));
  if (!path) return std::nullopt;
  url.path = *std::move(path);
  if (question != std::string_view::npos) url.query = ParseQuery(text.substr(question + 1));
  return url;
}

std::string FormatTarget(std::string_view path, const Params& query) {
  std::string target = path.empty() ? "/" : Escape(path, "-_.~/:@$&+,;=");
  char separator = '?';
  for (const auto& [name, value] : query) {
    target += std::exchange(separator, '&') + EscapeUrlPart(name) + '=' + EscapeUrlPart(value);
  }
  return target;
}

std::string EscapeUrlPart(std::string_view text) { return Escape(text, "-_.~"); }

}  // namespace arcsim
