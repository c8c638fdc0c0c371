#pragma once

#include <string>
#include <string_view>

#include "core/base/input_error.h"

// What users write to name a release: its number, `latest`, or a chart's version with a suffix.
namespace arcsim::releases {

inline constexpr std::string_view kLatest = "latest";

// A pre-release part, build metadata or both, as Semantic Versioning writes them.
inline constexpr std::string_view kSuffixPattern =
    R"((?:-[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?)";

// The newest release for `latest`, and any other name as it is.
std::string ResolveLatest(std::string_view name);

// "0.9.3" for "0.9.3+4fda46fd8c4e" or "0.9.3-rc1". Any other text is returned as it is.
std::string WithoutSuffix(std::string_view version);

// Whether it is one of Versions(), with or without a suffix.
bool IsModelled(std::string_view version);

// The modelled release with the nearest number, or "" if `version` does not start with a number.
std::string NearestRelease(std::string_view version);

// What to do about a version that is not modelled. Every refusal of one ends with this.
std::string AdviceOnUnknownRelease(std::string_view version);

// It has a type of its own because, unlike other mistakes in a file, it spoils only one variant.
class UnknownRelease : public InputError {
 public:
  UnknownRelease(Location location, std::string_view version);
};

}  // namespace arcsim::releases
