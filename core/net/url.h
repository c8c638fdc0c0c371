#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/net/http.h"

namespace arcsim {

struct Url {
  std::string scheme;     // In lower case.
  std::string user_info;  // As written, without the "@".
  std::string host;       // With its port, if one was written.
  std::string path;       // Not escaped.
  Params query;

  std::string origin() const { return scheme + "://" + host; }
  std::string hostname() const;
  // The scheme's default if none was written.
  int port() const;
};

// Reads an absolute URL, or a request target such as "/path?query".
std::optional<Url> ParseUrl(std::string_view text);
// The escaped path and query.
std::string FormatTarget(std::string_view path, const Params& query);
// Escapes all but the characters that are safe in every part of a URL.
std::string EscapeUrlPart(std::string_view text);

}  // namespace arcsim
