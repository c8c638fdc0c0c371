#include "core/base/json.h"

#include <algorithm>
#include <cmath>

namespace arcsim {
namespace {

constinit const Json kNull;

template <class T>
[[gnu::noinline]] const T& Empty() {
  static const T empty;
  return empty;
}

template <class T>
const T& ValueOrEmpty(const Json& value) {
  const T* held = value.get_if<T>();
  return held != nullptr ? *held : Empty<T>();
}

}  // namespace

const Json& Member(const Json& value, std::string_view key, std::uint64_t key_start) {
  const auto* entries = value.get_if<Json::object_t>();
  const Json* found = entries != nullptr ? entries->Find({key, key_start}) : nullptr;
  return found != nullptr ? *found : kNull;
}

const std::string& NoText() { return Empty<std::string>(); }
const Json::array_t& AsItems(const Json& value) { return ValueOrEmpty<Json::array_t>(value); }
const Json::object_t& AsEntries(const Json& value) { return ValueOrEmpty<Json::object_t>(value); }

void SetUnlessSame(Json& object, std::string_view field, std::string_view text) {
  const Json& held = At(object, field);
  if (held.is_null() || AsText(held) != text) object[field] = text;
}

std::int64_t AsInt(const Json& value) {
  if (value.is_number_integer()) return value.get<std::int64_t>();
  constexpr double kLargest = 9e18;
  const bool fits = value.is_number_float() && std::abs(value.get<double>()) < kLargest;
  return fits ? static_cast<std::int64_t>(value.get<double>()) : 0;
}

bool ContainsText(const Json& list, std::string_view text) {
  return std::ranges::any_of(
      AsItems(list), [&](const Json& item) { return item.is_string() && AsText(item) == text; });
}

const Json& FindItem(const Json& list, std::string_view key, std::string_view text) {
  const JsonKey field(key);
  for (const Json& item : AsItems(list)) {
    if (Text(item, field) == text) return item;
  }
  return kNull;
}

Strings ToStrings(const Json& list) {
  Strings strings;
  for (const Json& item : AsItems(list)) {
    if (item.is_string()) strings.push_back(AsText(item));
  }
  return strings;
}

StringMap ToStringMap(const Json& object) {
  StringMap map;
  for (const auto& [key, value] : AsEntries(object)) {
    if (value.is_string()) map.emplace_hint(map.end(), key, AsText(value));
  }
  return map;
}

}  // namespace arcsim
