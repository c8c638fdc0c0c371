#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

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

struct FilteredValues {
  // Each key that the chart does not read is null but present, so that a map of only such keys
  // still counts as set.
  Json values;
  // The dotted paths of the keys that it does not read.
  Strings ignored;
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

 private:
  void Filter(Json& value, const std::string& path, FilteredValues& filtered) const;
  void FilterEntries(Json& map, const std::string& path, FilteredValues& filtered) const;

  ValueType type_ = ValueType::kKeys;
  std::map<std::string, ValueTable, std::less<>> keys_;
};

// Fails unless each of these dotted paths leads to a map, as a template that reads below it does.
Status RequireMaps(const Json& values, std::initializer_list<std::string_view> paths);

}  // namespace arcsim::charts
