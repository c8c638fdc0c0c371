#pragma once

#include <string_view>

#include "fakes/schema/field.h"

namespace arcsim::schema {

inline constexpr std::string_view kCelRules = "x-kubernetes-validations";
inline constexpr std::string_view kEmbeddedResource = "x-kubernetes-embedded-resource";
inline constexpr std::string_view kIntOrStringKeyword = "x-kubernetes-int-or-string";
inline constexpr std::string_view kListMapKeys = "x-kubernetes-list-map-keys";
inline constexpr std::string_view kListTypeKeyword = "x-kubernetes-list-type";
inline constexpr std::string_view kMapTypeKeyword = "x-kubernetes-map-type";
inline constexpr std::string_view kPreserveUnknown = "x-kubernetes-preserve-unknown-fields";

// Whether the schema only gives a type and its parts. Nearly all do, and few rules apply to them.
inline bool IsPlainSchema(const Json& schema) {
  return std::ranges::all_of(AsEntries(schema), [](const auto& entry) {
    return IsOneOf(entry.first, {"description", "type", "properties", "required", "items"});
  });
}

// For a keyword that must have a certain value because of another.
inline void RequireValue(Field keyword, std::string_view wanted, std::string_view detail) {
  if (keyword.text() != wanted && keyword.Require(detail)) keyword.Invalid(detail);
}

}  // namespace arcsim::schema
