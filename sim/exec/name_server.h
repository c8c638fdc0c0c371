#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::exec {

// A DNS server in which every name exists and has an IPv4 address of its own, so that the address
// that a client dials tells which name it meant.
class NameServer {
 public:
  // Nothing if the packet is not a query with one question.
  std::optional<std::string> Answer(std::string_view query);

  // The name that was given this address, or else the address as text.
  std::string HostAt(std::uint32_t address) const;

 private:
  std::uint32_t AddressFor(const std::string& name);

  Strings names_;
};

}  // namespace arcsim::exec
