#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "core/base/status.h"

namespace arcsim::charts {

// What a chart takes under one key.
enum class Takes {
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

struct SiftedValues {
  // With null for all that the chart does not read, so that a map of such keys still counts as set.
  Json values;
  // The dotted paths of those.
  Strings ignored;
  // The first value of the wrong type.
  Status verdict;
};

// The values that one version of a chart reads. Rendering sees only what has been sifted through
// it, so a value that a release lacks needs no further test.
class ValueTable {
 public:
  // Paths are dotted. What lies above one is kKeys, unless it is added as something else.
  void Add(Takes takes, std::initializer_list<std::string_view> paths);
  // Adds `keys` below each of `parents`.
  void AddUnder(std::initializer_list<std::string_view> parents, Takes takes,
                std::initializer_list<std::string_view> keys);

  SiftedValues Sift(Json values) const;

 private:
  void Sift(Json& value, const std::string& path, SiftedValues& sifted) const;
  void SiftEntries(Json& map, const std::string& path, SiftedValues& sifted) const;

  Takes takes_ = Takes::kKeys;
  std::map<std::string, ValueTable, std::less<>> keys_;
};

// Fails unless each of these dotted paths leads to a map, as a template that reads below it does.
Status RequireMaps(const Json& values, std::initializer_list<std::string_view> paths);

}  // namespace arcsim::charts
