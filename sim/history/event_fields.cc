#include "sim/history/event_fields.h"

namespace arcsim::sim {

Json ToRecord(const event::Any& happened) {
  Json record = Json::object();
  const auto add = [&]<class Value>(const char* name, const Value& value) {
    if constexpr (std::is_same_v<Value, Duration>) {
      record.emplace(name, ToSeconds(value));
    } else {
      record.emplace(name, value);
    }
  };
  std::visit([&](const auto& typed) { VisitFields(typed, add); }, happened);
  return record;
}

}  // namespace arcsim::sim
