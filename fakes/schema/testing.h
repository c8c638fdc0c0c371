#pragma once

#include <string_view>

#include "core/base/yaml.h"
#include "core/kube/merge_patch.h"
#include "core/types/round_trip.h"
#include "fakes/schema/builtin.h"
#include "fakes/schema/field.h"

// For tests only.
namespace arcsim::schema {

inline Json Patched(Json value, std::string_view yaml_patch) {
  kube::ApplyMergePatch(value, ParseYamlValue(yaml_patch));
  return value;
}

inline Strings Texts(const FieldErrors& errors) {
  Strings texts;
  for (const FieldError& error : errors) texts.push_back(error.ToString());
  return texts;
}

// Takes objects of one built-in kind through the steps that the API server does.
class Subject {
 public:
  // Every object starts from `base`, and is named "a" unless that says otherwise.
  Subject(kube::Resource resource, std::string_view base)
      : resource_(std::move(resource)),
        base_(Patched(Patched({}, resource_.namespaced ? "metadata: {namespace: ci}" : "{}"),
                      "metadata: {name: a, uid: u, resourceVersion: '1'}")) {
    base_ = Patched(base_, base);
  }

  Json Stored(std::string_view patch = "{}") const {
    return Settle(Patched(base_, patch), nullptr);
  }

  Strings Create(std::string_view patch) const {
    return Texts(ValidateBuiltin(resource_, Stored(patch), nullptr));
  }

  Strings Update(std::string_view patch) const {
    const Json old = Stored();
    return Texts(ValidateBuiltin(resource_, Settle(Patched(old, patch), &old), &old));
  }

  Strings UpdateStatus(std::string_view patch) const {
    const Json old = Stored();
    return Texts(ValidateBuiltinStatus(resource_, Settle(Patched(old, patch), &old), old));
  }

  Strings Warnings(std::string_view patch) const {
    return BuiltinWarnings(resource_, Stored(patch), nullptr);
  }

 private:
  Json Settle(Json object, const Json* old) const {
    ARCSIM_CHECK(
        types::RoundTrip(*types::FindKind(resource_.api_version(), resource_.kind), object).ok());
    DefaultBuiltin(resource_, object);
    PrepareBuiltin(resource_, object, old);
    return object;
  }

  kube::Resource resource_;
  Json base_;
};

}  // namespace arcsim::schema
