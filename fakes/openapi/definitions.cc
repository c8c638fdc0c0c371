#include "fakes/openapi/definitions.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/types/crd_schema.h"

namespace arcsim::openapi {
namespace {

using types::Shape;

Json OfType(std::string_view type) { return Json::object({{"type", type}}); }

// "com.github.actions.v1alpha1.EphemeralRunner".
std::string CustomName(const kube::Resource& resource) {
  Strings parts = Split(resource.group, '.');
  std::ranges::reverse(parts);
  return fmt::format("{}.{}.{}", Join(parts, "."), resource.version, resource.kind);
}

// Version 2 cannot express some schemas. They are loosened, so that a client refuses nothing valid.
void LoosenForV2(Json& schema) {
  for (const char* key : {"allOf", "anyOf", "oneOf", "not"}) schema.erase(key);
  const bool nullable = Flag(schema, "nullable");
  schema.erase("nullable");
  if (nullable || Flag(schema, "x-kubernetes-preserve-unknown-fields")) {
    for (const char* key : {"type", "properties", "items"}) schema.erase(key);
  }
  if (!At(schema, "required").is_array()) return;
  std::erase_if(schema["required"].MutableItems(), [&](const Json& name) {
    return Flag(schema, "properties", AsText(name), "nullable");
  });
}

}  // namespace

Json GroupVersionKind(const kube::Resource& resource) {
  return {{"group", resource.group}, {"version", resource.version}, {"kind", resource.kind}};
}

Json Definitions::Add(const ServedKind& kind) {
  const kube::Resource& resource = kind.resource;
  const types::Type* type =
      kind.schema ? nullptr : types::FindKind(resource.api_version(), resource.kind);
  const std::string name = type != nullptr ? type->full_name : CustomName(resource);
  if (type != nullptr) {
    SchemaOf(*type);
  } else {
    Json schema = kind.schema && kind.schema->is_object() ? *kind.schema : OfType("object");
    Publish(schema, true);
    schemas_[name] = std::move(schema);
  }
  schemas_[name]["x-kubernetes-group-version-kind"] = Json::array({GroupVersionKind(resource)});
  return Reference(name);
}

Json Definitions::Reference(const std::string& name) const {
  const char* place = version_ == Version::kV2 ? "#/definitions/" : "#/components/schemas/";
  return Json::object({{"$ref", place + name}});
}

Json Definitions::SchemaOf(const types::Type& type) {
  if (type.shape == Shape::kList) return {{"type", "array"}, {"items", SchemaOf(*type.element)}};
  if (type.shape == Shape::kMap) {
    return {{"type", "object"}, {"additionalProperties", SchemaOf(*type.element)}};
  }
  if (type.shape <= Shape::kBytes) return types::ScalarSchema(type.shape);
  // The name goes in first, since a type may use itself.
  if (schemas_.emplace(type.full_name, nullptr)) schemas_[type.full_name] = Define(type);
  return Reference(type.full_name);
}

Json Definitions::Define(const types::Type& type) {
  if (type.shape == Shape::kQuantity || type.shape == Shape::kIntOrString) {
    const bool quantity = type.shape == Shape::kQuantity;
    Json schema = OfType("string");
    if (version_ == Version::kV3) {
      schema = {{"oneOf", Json::array({schema, OfType(quantity ? "number" : "integer")})}};
    }
    if (!quantity) schema["format"] = "int-or-string";
    return schema;
  }
  if (type.shape == Shape::kAny || type.shape == Shape::kEither) {
    return type.go_name.starts_with("v1.JSON") ? Json::object() : OfType("object");
  }
  if (type.shape != Shape::kStruct) return types::ScalarSchema(type.shape);
  return types::StructSchema(type, [this](const types::Field& field) { return SchemaOf(field); });
}

Json Definitions::SchemaOf(const types::Field& field) {
  Json schema = SchemaOf(*field.type);
  Strings strategies;
  if (field.patch_merge) strategies.emplace_back("merge");
  if (field.retain_keys) strategies.emplace_back("retainKeys");
  if (field.patch_replace) strategies.emplace_back("replace");
  // Version 3 ignores whatever stands beside a reference.
  if (version_ == Version::kV3 && schema.contains("$ref")) {
    schema = {{"allOf", Json::array({schema})}};
  }
  if (!strategies.empty()) schema["x-kubernetes-patch-strategy"] = Join(strategies, ",");
  if (!field.merge_key.empty()) schema["x-kubernetes-patch-merge-key"] = field.merge_key;
  return schema;
}

void Definitions::Publish(Json& custom_schema, bool is_resource) {
  if (!custom_schema.is_object()) return;
  if (version_ == Version::kV2) LoosenForV2(custom_schema);
  const auto publish = [this](Json& inner) {
    Publish(inner, Flag(inner, "x-kubernetes-embedded-resource"));
  };
  for (const char* key : {"items", "additionalProperties"}) {
    if (custom_schema.contains(key)) publish(custom_schema[key]);
  }
  const bool has_properties = At(custom_schema, "properties").is_object();
  if (has_properties) {
    for (Json& property : custom_schema["properties"]) publish(property);
  }
  if (!is_resource || (version_ == Version::kV2 && !has_properties)) return;
  if (!has_properties) custom_schema["properties"] = Json::object();
  for (const char* name : {"apiVersion", "kind", "metadata"}) {
    custom_schema["properties"][name] = SchemaOf(*types::Named("core.v1.Pod").Find(name));
  }
}

}  // namespace arcsim::openapi
