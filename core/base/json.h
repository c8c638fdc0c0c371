#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_entries.h"
#include "core/base/json_value.h"

namespace arcsim {

// Stores, watches, caches and the trace all share one immutable value; only a write copies.
using SharedJson = std::shared_ptr<const Json>;
using StringMap = std::map<std::string, std::string, std::less<>>;
using Strings = std::vector<std::string>;

// Makes `value` immutable, so that copies of it share its parts.
inline SharedJson Share(Json value) {
  value.Seal();
  return std::make_shared<const Json>(std::move(value));
}

// The readers below follow a path of object keys and never throw. Where a step is missing or has
// another type they give null, "", 0, false or an empty container.

const std::string& NoText();
inline const std::string& AsText(const Json& value) {
  return value.is_string() ? *value.get_if<std::string>() : NoText();
}
std::int64_t AsInt(const Json& value);
const Json::array_t& AsItems(const Json& value);
const Json::object_t& AsEntries(const Json& value);

// These are always inlined, so that the compiler can build the JsonKey of a literal.
template <class... Keys>
[[gnu::always_inline]] inline const Json& At(const Json& value, const Keys&... keys) {
  const Json* found = &value;
  ((found = &Member(*found, keys)), ...);
  return *found;
}

// Whether the field is there and not null.
template <class... Keys>
[[gnu::always_inline]] inline bool Has(const Json& value, const Keys&... keys) {
  return !At(value, keys...).is_null();
}

template <class... Keys>
[[gnu::always_inline]] inline const std::string& Text(const Json& value, const Keys&... keys) {
  return AsText(At(value, keys...));
}

template <class... Keys>
[[gnu::always_inline]] inline std::int64_t Int(const Json& value, const Keys&... keys) {
  return AsInt(At(value, keys...));
}

template <class... Keys>
[[gnu::always_inline]] inline bool Flag(const Json& value, const Keys&... keys) {
  const Json& found = At(value, keys...);
  return found.is_boolean() && found.get<bool>();
}

template <class... Keys>
[[gnu::always_inline]] inline const Json::array_t& Items(const Json& value, const Keys&... keys) {
  return AsItems(At(value, keys...));
}

template <class... Keys>
[[gnu::always_inline]] inline const Json::object_t& Entries(const Json& value,
                                                            const Keys&... keys) {
  return AsEntries(At(value, keys...));
}

// Whether `list` is an array that holds this string.
bool ContainsText(const Json& list, std::string_view text);
// The first item of `list` whose string field `key` is `text`, or null.
const Json& FindItem(const Json& list, std::string_view key, std::string_view text);
// The strings of an array, and the string-valued entries of an object.
Strings ToStrings(const Json& list);
StringMap ToStringMap(const Json& object);

// Sets a string field unless it already has this text. A needless write would copy the parts that
// `object` shares with its earlier versions.
void SetUnlessSame(Json& object, std::string_view field, std::string_view text);

// JSON text, on one line or indented by two spaces. Invalid UTF-8 is replaced.
std::string Dump(const Json& value);
std::string DumpIndented(const Json& value);

}  // namespace arcsim
