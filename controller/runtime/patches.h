#pragma once

#include <initializer_list>
#include <string_view>

#include "core/client/client.h"

// Merge patches that hold only what differs, as a controller makes them from an object before and
// after its change. They carry no resourceVersion, so they never conflict.
namespace arcsim::runtime {

// These replace the whole list of finalizers.
Json AddingFinalizers(const kube::Object& object, std::initializer_list<std::string_view> names);
Json RemovingFinalizer(const kube::Object& object, std::string_view name);
Json RemovingFinalizers(const kube::Object& object, std::initializer_list<std::string_view> names);

// Sets these entries of the metadata map `field`: "labels" or "annotations". Null removes one.
Json SettingMetadata(const kube::Object& object, std::string_view field, const Json& entries);

// Sets these fields of `section`: "spec" or "status". An absent field counts as holding Go's zero
// value, so it is not set to one; null removes a field, as `omitempty` does.
Json SettingFields(const kube::Object& object, std::string_view section, const Json& fields);

// Null for Go's zero values ("", 0, false, and empty lists and maps), and otherwise `value`.
Json OmitEmpty(Json value);

}  // namespace arcsim::runtime
