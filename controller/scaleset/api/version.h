#pragma once

#include <string>
#include <string_view>

namespace arcsim::scaleset {

// "0.14" for "0.14.2". It is empty if `version` is no version.
std::string MinorVersionOf(std::string_view version);

// Whether both are versions such as "1", "1.2" or "1.2.3-rc", and agree in major and minor.
bool SameMinorVersion(std::string_view a, std::string_view b);

}  // namespace arcsim::scaleset
