#include "fakes/cluster/conditions.h"

#include <algorithm>

namespace arcsim::cluster {

const Json& FindCondition(const Json& status, std::string_view type) {
  return FindItem(At(status, "conditions"), "type", type);
}

bool ConditionHolds(const Json& status, std::string_view type) {
  return Text(FindCondition(status, type), "status") == "True";
}

Json& SetCondition(Json& conditions, const Condition& condition, Time now) {
  if (!conditions.is_array()) conditions = Json::array();
  auto& list = conditions.MutableItems();
  const auto found = std::ranges::find_if(
      list, [&](const Json& other) { return Text(other, "type") == condition.type; });
  Json& entry = found != list.end() ? *found : list.emplace_back();
  if (Text(entry, "status") != condition.status) {
    entry["type"] = condition.type;
    entry["status"] = condition.status;
    entry["lastTransitionTime"] = FormatTime(now);
  }
  const auto set = [&entry](const char* key, const std::string& text) {
    if (text.empty()) {
      entry.erase(key);
    } else if (Text(entry, key) != text) {
      entry[key] = text;
    }
  };
  set("reason", condition.reason);
  set("message", condition.message);
  return entry;
}

void RemoveCondition(Json& conditions, std::string_view type) {
  if (!conditions.is_array()) return;
  std::erase_if(conditions.MutableItems(),
                [type](const Json& entry) { return Text(entry, "type") == type; });
  if (conditions.empty()) conditions = nullptr;
}

Time TimeOf(const Json& timestamp) { return ParseTime(AsText(timestamp)).value_or(Time()); }

Duration SecondsOf(const Json& seconds) { return FromSeconds(static_cast<double>(AsInt(seconds))); }

}  // namespace arcsim::cluster
