#pragma once

#include <string>

#include <fmt/format.h>

#include "controller/releases/release.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

namespace arcsim::cli {

// The one release that --arc names. Throws InputError.
inline releases::Release ReleaseFlag(const std::string& version) {
  if (releases::IsKnownVersion(version)) return {.version = version};
  throw InputError(fmt::format("--arc: unknown release {}; expected one of {}", Quote(version),
                               Join(releases::Versions(), ", ")));
}

}  // namespace arcsim::cli
