#pragma once

#include <string_view>

namespace arcsim::schema {

using FormatCheck = bool (*)(std::string_view text);

// The check for a string format, or null if the server ignores a format of this name.
FormatCheck FindFormat(std::string_view name);

}  // namespace arcsim::schema
