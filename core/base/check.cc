#include "core/base/check.h"

#include <fmt/format.h>

namespace arcsim {

void FailCheck(std::string_view condition, std::string_view file, int line) {
  throw InternalError(fmt::format("{}:{}: check failed: {}", file, line, condition));
}

}  // namespace arcsim
