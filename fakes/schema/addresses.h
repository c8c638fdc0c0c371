#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::schema {

struct IpAddress {
  bool is_v6 = false;
  std::string canonical;
};

// As lenient as the API server, which allows leading zeros and IPv4 addresses mapped into IPv6.
std::optional<IpAddress> ParseIp(std::string_view text);

// Rules for Field::Check.
Strings CheckIp(std::string_view text);
Strings CheckCidr(std::string_view text);

}  // namespace arcsim::schema
