#include "core/base/input_error.h"

#include <fmt/format.h>

namespace arcsim {

std::string Location::ToString() const {
  if (line == 0) return file;
  return file.empty() ? fmt::format("line {}", line) : fmt::format("{}:{}", file, line);
}

InputError::InputError(Location location, std::string cause)
    : std::runtime_error(location.ToString().empty() ? cause : location.ToString() + ": " + cause),
      location_(std::move(location)),
      cause_(std::move(cause)) {}

}  // namespace arcsim
