#include "core/kube/object.h"

#include "core/base/encoding.h"
#include "core/base/text_order.h"

namespace arcsim::kube {

std::strong_ordering Key::operator<=>(const Key& other) const {
  const std::strong_ordering order = CompareText(ns, other.ns);
  return order != 0 ? order : CompareText(name, other.name);
}

Time Object::created() const {
  return ParseTime(Text(metadata(), "creationTimestamp")).value_or(Time{});
}

const Json& Object::controller() const {
  for (const Json& owner : owners()) {
    if (Flag(owner, "controller")) return owner;
  }
  static const Json none;
  return none;
}

Json ControllerReference(const Object& owner) {
  const auto shared = [](const Json& text) { return text.is_string() ? text : Json(""); };
  return {{"apiVersion", shared(At(owner.json(), "apiVersion"))},
          {"kind", shared(At(owner.json(), "kind"))},
          {"name", shared(At(owner.metadata(), "name"))},
          {"uid", shared(At(owner.metadata(), "uid"))},
          {"controller", true},
          {"blockOwnerDeletion", true}};
}

std::optional<std::string> SecretValue(const Object& secret, std::string_view key) {
  const Json& value = At(secret.json(), "data", key);
  if (!value.is_string()) return std::nullopt;
  return DecodeBase64(AsText(value));
}

}  // namespace arcsim::kube
