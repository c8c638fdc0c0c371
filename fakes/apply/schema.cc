#include "fakes/apply/schema.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::apply {
namespace {

using types::ListType;
using types::Shape;
using Takes = Schema::Takes;

Takes TakenBy(Shape shape) {
  switch (shape) {
    case Shape::kString:
    case Shape::kBytes:
      return Takes::kString;
    case Shape::kBool:
      return Takes::kBoolean;
    case Shape::kInt32:
    case Shape::kInt64:
    case Shape::kDouble:
      return Takes::kNumber;
    case Shape::kAny:
    case Shape::kEither:
      return Takes::kAnything;
    case Shape::kStruct:
    case Shape::kMap:
      return Takes::kMap;
    case Shape::kList:
      return Takes::kList;
    default:
      return Takes::kScalar;
  }
}

Takes TakenBy(const Json& schema) {
  const std::string& type = Text(schema, "type");
  if (type == "object") return Takes::kMap;
  if (type == "array") return Takes::kList;
  if (type == "boolean") return Takes::kBoolean;
  if (type == "integer" || type == "number") return Takes::kNumber;
  if (type != "string") return Takes::kAnything;
  const std::string& format = Text(schema, "format");
  return format.empty() || format == "byte" ? Takes::kString : Takes::kScalar;
}

// The fields that every object has.
const types::Field* FindCommonField(std::string_view key) {
  if (key != "apiVersion" && key != "kind" && key != "metadata") return nullptr;
  return types::Named("core.v1.Pod").Find(key);
}

}  // namespace

Schema Schema::OfCustomResource(const Json& schema) {
  Schema root = Schema().Nested(schema);
  root.is_resource_ = true;
  return root;
}

Schema Schema::Nested(const Json& schema) const {
  Schema nested;
  nested.custom_ = &schema;
  nested.is_resource_ = Flag(schema, "x-kubernetes-embedded-resource");
  nested.preserves_unknown_ =
      preserves_unknown_ || Flag(schema, "x-kubernetes-preserve-unknown-fields");
  return nested;
}

Takes Schema::takes() const {
  if (type_ != nullptr) return TakenBy(type_->shape);
  return custom_ == nullptr ? Takes::kAnything : TakenBy(*custom_);
}

ListType Schema::list_type() const {
  if (field_ != nullptr) return field_->list_type;
  if (custom_ == nullptr) return ListType::kAtomic;
  const std::string& name = Text(*custom_, "x-kubernetes-list-type");
  if (name == "map") return ListType::kMap;
  return name == "set" ? ListType::kSet : ListType::kAtomic;
}

bool Schema::IsGranular(const Json& value) const {
  if (value.is_array()) return list_type() != ListType::kAtomic;
  if (!value.is_object()) return false;
  if (type_ != nullptr) {
    return takes() == Takes::kMap && !type_->atomic && (field_ == nullptr || !field_->atomic);
  }
  return custom_ == nullptr || Text(*custom_, "x-kubernetes-map-type") != "atomic";
}

bool Schema::Declares(std::string_view key) const {
  if (type_ != nullptr) return type_->Find(key) != nullptr;
  if (is_resource_ && FindCommonField(key) != nullptr) return true;
  return custom_ != nullptr && Has(*custom_, "properties", key);
}

std::optional<Schema> Schema::Find(std::string_view key) const {
  if (type_ != nullptr) {
    if (type_->shape == Shape::kMap) return Schema(*type_->element);
    if (const types::Field* field = type_->Find(key)) return Schema(*field->type, field);
    const bool open = type_->shape != Shape::kStruct || type_->fields.empty();
    return open ? std::optional(Schema()) : std::nullopt;
  }
  if (custom_ == nullptr) return Schema();
  if (const types::Field* field = is_resource_ ? FindCommonField(key) : nullptr) {
    return Schema(*field->type, field);
  }
  const Json& properties = At(*custom_, "properties");
  if (const Json& property = At(properties, key); !property.is_null()) return Nested(property);
  const Json& others = At(*custom_, "additionalProperties");
  if (others.is_object()) return Nested(others);
  const bool open = others.is_boolean()
                        ? others.get<bool>()
                        : preserves_unknown_ || (properties.empty() && !is_resource_);
  return open ? std::optional(Schema()) : std::nullopt;
}

Schema Schema::Items() const {
  if (type_ != nullptr && type_->shape == Shape::kList) return Schema(*type_->element);
  return custom_ == nullptr ? Schema() : Nested(At(*custom_, "items"));
}

Strings Schema::ListKeys() const {
  if (field_ != nullptr) return {field_->list_keys.begin(), field_->list_keys.end()};
  return ToStrings(At(*custom_, "x-kubernetes-list-map-keys"));
}

Json Schema::DefaultOf(std::string_view key) const {
  if (custom_ != nullptr) return At(*custom_, "properties", key, "default");
  const types::Field* field = type_ == nullptr ? nullptr : type_->Find(key);
  if (field == nullptr) return nullptr;
  if (!field->default_json.empty()) return Json::parse(field->default_json);
  // OpenAPI gives a scalar that Go always writes its zero value as a default.
  if (field->pointer || field->omit_empty) return nullptr;
  return field->type->shape == Shape::kString ? Json("") : Json(0);
}

Result<std::string> Schema::StepTo(const Json& item) const {
  if (list_type() == ListType::kSet) {
    if (item.is_array()) {
      return Status::Error("not supported: associative list with lists as elements");
    }
    if (!item.is_object() && !item.is_null()) return "v:" + Dump(item);
    return Status::Error(fmt::format("associative list without keys has an element that's {}",
                                     item.is_null() ? "an explicit null" : "a map type"));
  }
  if (!item.is_object()) {
    return Status::Error(fmt::format("associative list with keys may not have {}",
                                     item.is_null() ? "a null element" : "non-map elements"));
  }
  Strings names = ListKeys();
  Json keys = Json::object();
  for (const std::string& name : names) {
    Json value = item.contains(name) ? At(item, name) : Items().DefaultOf(name);
    if (item.contains(name) || !value.is_null()) keys[name] = std::move(value);
  }
  if (!keys.empty()) return "k:" + Dump(keys);
  for (std::string& name : names) name = Quote(name);
  return Status::Error(
      fmt::format("associative list with keys has an element that omits all key fields [{}] (and "
                  "doesn't have default values for any key fields)",
                  Join(names, " ")));
}

}  // namespace arcsim::apply
