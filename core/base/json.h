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

// libstdc++ 12 compares the letters before the lengths, with a call.
template <class Letter, class Traits, class Allocator>
  requires std::same_as<Letter, char>
bool operator==(const std::basic_string<Letter, Traits, Allocator>& text, const Letter* other) {
  return std::string_view(text) == std::string_view(other);
}

inline SharedJson Share(Json value) {
  value.Seal();
  return std::make_shared<const Json>(std::move(value));
}

// The readers below follow a path of object keys and never throw. Where a step is missing or has
// another type they give null, "", 0, false or an empty container.

// It takes a JsonKey's parts, which travel in registers where the whole would not.
const Json& Member(const Json& value, std::string_view key, std::uint64_t key_start);
inline const Json& Member(const Json& value, const JsonKey& key) {
  return Member(value, key.text(), key.start());
}
const std::string& AsText(const Json& value);
std::int64_t AsInt(const Json& value);
const Json::array_t& AsItems(const Json& value);
const Json::object_t& AsEntries(const Json& value);

// Inlined, so that a literal key is worked out when compiling.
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

// Writing the same text again would stop it being shared with the copies of `object`.
void SetUnlessSame(Json& object, std::string_view field, std::string_view text);

// JSON text, on one line or indented by two spaces. Invalid UTF-8 is replaced.
std::string Dump(const Json& value);
std::string DumpIndented(const Json& value);

}  // namespace arcsim
