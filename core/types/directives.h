#pragma once

#include <string_view>

// The special keys of a strategic merge patch.
namespace arcsim::types {

inline constexpr std::string_view kPatchDirective = "$patch";
inline constexpr std::string_view kRetainKeys = "$retainKeys";
// These two are followed by a slash and the name of a list.
inline constexpr std::string_view kSetElementOrder = "$setElementOrder";
inline constexpr std::string_view kDeleteFromPrimitiveList = "$deleteFromPrimitiveList";

}  // namespace arcsim::types
