#include "core/types/crd_schema.h"

namespace arcsim::types {
namespace {

constexpr std::string_view kQuantityPattern =
    R"(^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$)";

Json Typed(std::string_view type, std::string_view format = "") {
  Json schema = Json::object({{"type", type}});
  if (!format.empty()) schema["format"] = format;
  return schema;
}

Json EmbeddedMetadata(const Type& metadata, const CrdSchemaOptions& options) {
  Json schema = Typed("object");
  if (!options.embedded_metadata) return schema;
  for (const char* name : {"annotations", "finalizers", "labels", "name", "namespace"}) {
    schema["properties"][name] = CrdSchema(*metadata.Find(name)->type, options);
  }
  return schema;
}

void AddFieldMarkers(const Field& field, Json& schema) {
  if (!field.default_json.empty()) schema["default"] = Json::parse(field.default_json);
  if (field.atomic) schema["x-kubernetes-map-type"] = "atomic";
  if (field.type->shape != Shape::kList) return;
  schema["x-kubernetes-list-type"] = field.list_type == ListType::kMap   ? "map"
                                     : field.list_type == ListType::kSet ? "set"
                                                                         : "atomic";
  for (const std::string_view key : field.list_keys) {
    schema["x-kubernetes-list-map-keys"].push_back(key);
  }
}

}  // namespace

Json ScalarSchema(Shape shape) {
  switch (shape) {
    case Shape::kString:
      return Typed("string");
    case Shape::kBool:
      return Typed("boolean");
    case Shape::kInt32:
      return Typed("integer", "int32");
    case Shape::kInt64:
      return Typed("integer", "int64");
    case Shape::kDouble:
      return Typed("number", "double");
    case Shape::kBytes:
      return Typed("string", "byte");
    case Shape::kTime:
    case Shape::kMicroTime:
      return Typed("string", "date-time");
    default:
      return nullptr;
  }
}

Json StructSchema(const Type& type, const std::function<Json(const Field&)>& field_schema) {
  Json schema = Typed("object");
  if (type.atomic) schema["x-kubernetes-map-type"] = "atomic";
  for (const Field& field : type.fields) {
    AddFieldMarkers(field, schema["properties"][field.name] = field_schema(field));
    if (field.required) schema["required"].push_back(field.name);
  }
  return schema;
}

Json CrdSchema(const Type& type, const CrdSchemaOptions& options) {
  Json schema = ScalarSchema(type.shape);
  if (!schema.is_null()) return schema;
  switch (type.shape) {
    case Shape::kStruct:
      if (&type == &Named("meta.v1.ObjectMeta")) return EmbeddedMetadata(type, options);
      return StructSchema(type,
                          [&](const Field& field) { return CrdSchema(*field.type, options); });
    case Shape::kList:
      return {{"type", "array"}, {"items", CrdSchema(*type.element, options)}};
    case Shape::kMap:
      return {{"type", "object"}, {"additionalProperties", CrdSchema(*type.element, options)}};
    case Shape::kQuantity:
      schema["pattern"] = kQuantityPattern;
      [[fallthrough]];
    case Shape::kIntOrString:
      schema["anyOf"] = Json::array({Typed("integer"), Typed("string")});
      schema["x-kubernetes-int-or-string"] = true;
      return schema;
    default:
      return {{"type", "object"}, {"x-kubernetes-preserve-unknown-fields", true}};
  }
}

}  // namespace arcsim::types
