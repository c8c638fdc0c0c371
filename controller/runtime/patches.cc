#include "controller/runtime/patches.h"

#include <algorithm>

namespace arcsim::runtime {
namespace {

bool IsGoZero(const Json& value) {
  if (value.is_string()) return AsText(value).empty();
  if (value.is_number()) return value == 0;
  return value.is_boolean() ? !value.get<bool>() : value.empty();
}

Json Nested(std::string_view key, Json value) {
  Json outer = Json::object();
  outer[key] = std::move(value);
  return outer;
}

Json WithFinalizers(const kube::Object& object, Json finalizers) {
  if (AsItems(finalizers) == AsItems(object.finalizers())) return Json::object();
  return Nested("metadata", Nested("finalizers", OmitEmpty(std::move(finalizers))));
}

}  // namespace

Json AddingFinalizers(const kube::Object& object, std::initializer_list<std::string_view> names) {
  Json finalizers = AsItems(object.finalizers());
  for (const std::string_view name : names) {
    if (!object.HasFinalizer(name)) finalizers.push_back(name);
  }
  return WithFinalizers(object, std::move(finalizers));
}

Json RemovingFinalizer(const kube::Object& object, std::string_view name) {
  return RemovingFinalizers(object, {name});
}

Json RemovingFinalizers(const kube::Object& object, std::initializer_list<std::string_view> names) {
  Json finalizers = Json::array();
  for (const Json& finalizer : AsItems(object.finalizers())) {
    if (std::ranges::count(names, AsText(finalizer)) == 0) finalizers.push_back(finalizer);
  }
  return WithFinalizers(object, std::move(finalizers));
}

Json SettingMetadata(const kube::Object& object, std::string_view field, const Json& entries) {
  Json changes;
  for (const auto& [key, value] : AsEntries(entries)) {
    if (At(object.metadata(), field, key) != value) changes[key] = value;
  }
  return changes.is_null() ? Json::object() : Nested("metadata", Nested(field, std::move(changes)));
}

Json SettingFields(const kube::Object& object, std::string_view section, const Json& fields) {
  Json changes;
  for (const auto& [key, value] : AsEntries(fields)) {
    const Json& present = At(object.json(), section, key);
    if (present != value && !(IsGoZero(present) && IsGoZero(value))) changes[key] = value;
  }
  return changes.is_null() ? Json::object() : Nested(section, std::move(changes));
}

Json OmitEmpty(Json value) { return IsGoZero(value) ? Json() : std::move(value); }

}  // namespace arcsim::runtime
