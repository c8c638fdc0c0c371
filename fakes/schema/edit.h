#pragma once

#include <span>
#include <string_view>

#include "core/base/json.h"

// Changes to JSON that, like the readers of core/base/json.h, never throw.
namespace arcsim::schema {

// The member of an object, or null if it is absent or null.
inline Json* FindMember(Json* object, std::string_view key) {
  return object != nullptr && Has(*object, key) ? &(*object)[key] : nullptr;
}

// The value at a path of keys, or null.
template <class... Keys>
Json* Find(Json& value, const Keys&... keys) {
  Json* found = &value;
  ((found = FindMember(found, keys)), ...);
  return found;
}

// The items of the list at a path of keys, if there is one.
template <class... Keys>
std::span<Json> FindItems(Json& value, const Keys&... keys) {
  Json* list = Find(value, keys...);
  if (list == nullptr || !list->is_array()) return {};
  return list->MutableItems();
}

// The object under `key`, which is made if need be.
inline Json& EnsureObject(Json& object, std::string_view key) {
  if (!object.is_object()) object = Json::object();
  Json& member = object[key];
  if (!member.is_object()) member = Json::object();
  return member;
}

// Sets a member that is absent or null. Does nothing if there is no object.
template <class T>
void SetDefault(Json* object, std::string_view key, const T& value) {
  if (object != nullptr && object->is_object() && !Has(*object, key)) (*object)[key] = value;
}

inline void Erase(Json* object, std::string_view key) {
  if (object != nullptr && object->is_object()) object->erase(key);
}

// Makes the member of `target` what it is in `source`, present or not.
inline void CopyMember(const Json& source, std::string_view key, Json& target) {
  Erase(&target, key);
  if (Has(source, key)) SetDefault(&target, key, At(source, key));
}

}  // namespace arcsim::schema
