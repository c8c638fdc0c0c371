#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/status.h"

namespace arcsim::charts {

// The type that a chart expects under one key.
enum class ValueType {
  kKeys,  // A map, of which it reads only the keys that the table names.
  kMap,   // A map that it passes on whole.
  kMaps,  // A list of such maps.
  kList,
  kText,
  kScalar,  // Text, a number or a boolean.
  kTextOrMap,
  // The chart tests the type of these two, and silently skips a value of any other.
  kNumberOrSkips,
  kListOrSkips,
};

// A value that a chart passes over, for its key or for its type.
struct UnreadValue {
  std::string path() const { return parent.empty() ? key : parent + "." + key; }

  std::string parent;  // A dotted path, or "" at the top.
  std::string key;
  Json value;
  // "a number" or "a list" if the chart has the key, and takes only that. Otherwise it is empty.
  std::string_view wanted;
};

struct FilteredValues {
  // Each key that the chart does not read is null but present, so that a map of only such keys
  // still counts as set.
  Json values;
  std::vector<UnreadValue> unread;
  // A failure that names the first value of the wrong type, if there is one.
  Status type_error;
};

// The values that one version of a chart reads. Rendering sees only the values that Filter has
// kept, so it need not test whether a release has a value.
class ValueTable {
 public:
  // Paths are dotted. The parents of a path are kKeys, unless they are added as something else.
  void Add(ValueType type, std::initializer_list<std::string_view> paths);
  // Adds `keys` below each of `parents`.
  void AddUnder(std::initializer_list<std::string_view> parents, ValueType type,
                std::initializer_list<std::string_view> keys);

  FilteredValues Filter(Json values) const;
  // The dotted path of every key, at every depth.
  Strings Paths() const;

 private:
  bool Skips(const Json& value) const;
  void Filter(Json& value, const std::string& path, FilteredValues& filtered) const;
  void FilterEntries(Json& map, const std::string& path, FilteredValues& filtered) const;

  ValueType type_ = ValueType::kKeys;
  std::map<std::string, ValueTable, std::less<>> keys_;
};

// Fails unless each of these dotted paths leads to a map, as a template that reads below it does.
Status RequireMaps(const Json& values, std::initializer_list<std::string_view> paths);

}  // namespace arcsim::charts
