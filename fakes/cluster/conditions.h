#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/time.h"

namespace arcsim::cluster {

struct Condition {
  std::string type;
  std::string status;  // "True", "False" or "Unknown".
  std::string reason;
  std::string message;
};

inline std::string ConditionStatus(bool holds) { return holds ? "True" : "False"; }

// These take an object's `status`. A condition that is not there is null.
const Json& FindCondition(const Json& status, std::string_view type);
bool ConditionHolds(const Json& status, std::string_view type);

// These take a list of conditions, which may be null. Setting one moves its lastTransitionTime only
// if its status changes, and returns it.
Json& SetCondition(Json& conditions, const Condition& condition, Time now);
void RemoveCondition(Json& conditions, std::string_view type);

// A timestamp in an object, or the earliest time if there is none.
Time TimeOf(const Json& timestamp);
// A field that counts seconds.
Duration SecondsOf(const Json& seconds);

}  // namespace arcsim::cluster
