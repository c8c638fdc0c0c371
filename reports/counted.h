#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace arcsim::reports {

// As "1 setting" or "2 settings".
std::string Counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace arcsim::reports
