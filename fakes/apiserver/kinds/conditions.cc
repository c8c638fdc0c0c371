#include "fakes/apiserver/kinds/conditions.h"

#include <algorithm>

namespace arcsim::apiserver {

bool HasCondition(const Json& status, std::string_view type) {
  return Text(FindItem(At(status, "conditions"), "type", type), "status") == "True";
}

Json& SetCondition(Json& status, const Condition& condition, Time now) {
  Json entry = {{"type", condition.type},
                {"status", condition.holds ? "True" : "False"},
                {"lastTransitionTime", FormatTime(now)}};
  if (!condition.reason.empty()) entry["reason"] = condition.reason;
  if (!condition.message.empty()) entry["message"] = condition.message;

  Json& conditions = status["conditions"];
  for (Json& old : conditions) {
    if (Text(old, "type") != condition.type) continue;
    if (Text(old, "status") == Text(entry, "status")) {
      entry["lastTransitionTime"] = At(old, "lastTransitionTime");
    }
    return old = std::move(entry);
  }
  conditions.push_back(std::move(entry));
  return conditions.back();
}

void SetPodCondition(Json& pod, const Condition& condition, Time now) {
  SetCondition(pod["status"], condition, now)["lastProbeTime"] = nullptr;
}

}  // namespace arcsim::apiserver
