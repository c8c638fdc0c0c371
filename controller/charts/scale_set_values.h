#pragma once

#include <string_view>

#include "controller/charts/value_table.h"
#include "controller/releases/release.h"

namespace arcsim::charts {

// A key of `resourceMeta` for an object that the controller makes, and the field of the
// AutoscalingRunnerSet that carries it there.
struct InternalMetadata {
  std::string_view key;
  std::string_view field;
};

inline constexpr InternalMetadata kInternalMetadata[] = {
    {"autoscalingListener", "autoscalingListener"},
    {"listenerServiceAccount", "listenerServiceAccountMetadata"},
    {"listenerRole", "listenerRoleMetadata"},
    {"listenerRoleBinding", "listenerRoleBindingMetadata"},
    {"listenerConfigSecret", "listenerConfigSecretMetadata"},
    {"ephemeralRunnerSet", "ephemeralRunnerSetMetadata"},
    {"ephemeralRunner", "ephemeralRunnerMetadata"},
    {"ephemeralRunnerConfigSecret", "ephemeralRunnerConfigSecretMetadata"},
};

// Even the empty defaults matter, as they go into the values' hash.
Json ScaleSetDefaults(const releases::Release& release);
ValueTable ScaleSetValues(const releases::Release& release);

}  // namespace arcsim::charts
