#pragma once

#include <string_view>

namespace arcsim::scaleset {

// Whether both are versions such as "1", "1.2" or "1.2.3-rc", and agree in major and minor.
bool SameMinorVersion(std::string_view a, std::string_view b);

}  // namespace arcsim::scaleset
