#pragma once

#include <string_view>

namespace arcsim::kube {

// The API server puts one of these on a deleted object to tell the garbage collector what to do
// with its dependents.
inline constexpr std::string_view kOrphanFinalizer = "orphan";
inline constexpr std::string_view kForegroundFinalizer = "foregroundDeletion";

}  // namespace arcsim::kube
