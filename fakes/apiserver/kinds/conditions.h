#pragma once

#include <string_view>

#include "core/base/json.h"
#include "core/base/time.h"

namespace arcsim::apiserver {

struct Condition {
  std::string_view type;
  bool holds = true;
  std::string_view reason;
  std::string_view message;
};

bool HasCondition(const Json& status, std::string_view type);

// Adds or replaces an entry of status.conditions. Its time moves only if its status does.
// Returns the entry.
Json& SetCondition(Json& status, const Condition& condition, Time now);
// The same for a pod, whose conditions have one more field.
void SetPodCondition(Json& pod, const Condition& condition, Time now);

}  // namespace arcsim::apiserver
