#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/kube/object.h"
#include "fakes/apiserver/kinds/kind.h"

namespace arcsim::apiserver {

// The priority of a column that only `-o wide` shows.
inline constexpr int kWide = 1;

// One column of what `kubectl get` prints.
struct Column {
  std::string name;
  std::function<Json(const kube::Object& object, Time now)> cell;
  int priority = 0;  // Above 0 for `-o wide`.
  std::string type = "string";
  std::string format;
  std::string description;
};

std::vector<Column> ColumnsOf(const Kind& kind);
std::vector<Column> PodColumns();

// The time since a timestamp, as "45s", "3m20s" or "2d5h".
std::string AgeOf(const Json& timestamp, Time now);
Column AgeColumn();
// The text at a JSONPath, or `otherwise`.
Column TextColumn(std::string name, std::string path, std::string otherwise = "", int priority = 0);

}  // namespace arcsim::apiserver
