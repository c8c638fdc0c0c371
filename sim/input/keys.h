#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"

namespace arcsim::sim {

// A key of a map in a scenario file. The reader takes the keys that it allows from a list of these,
// and `arcsim schema` prints the same list, so the two cannot disagree.
struct Key {
  std::string name;
  // The JSON Schema of its value.
  Json schema;
  // This is for the schema. The reader says what is missing when it comes to need it.
  bool required = false;
};
using Keys = std::vector<Key>;

inline constexpr bool kRequired = true;

Strings NamesOf(const Keys& keys);

// Pieces of JSON Schema.
namespace schema {

// One of the definitions that `arcsim schema` prints: "text", "texts", "duration", "delay",
// "pattern", or a subject such as "jobs" for its filter.
Json Ref(std::string_view definition);
Json Type(Json type);
Json IntegerFrom(std::int64_t least);
Json Enum(const Strings& choices);
// A map that has no other keys.
Json Map(const Keys& keys);

Json Described(Json schema, std::string_view description);
Json WithExamples(Json schema, const Strings& examples);

}  // namespace schema
}  // namespace arcsim::sim
