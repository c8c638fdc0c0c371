#include "sim/match/shape.h"

#include <array>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// The fixed sets of the built-in fields that scenarios look at most.
Strings ChoicesOf(const types::Type& type, std::string_view field) {
  const std::string_view name = type.name();
  if (name == "PodStatus" && field == "phase") {
    return {"Pending", "Running", "Succeeded", "Failed", "Unknown"};
  }
  if (name == "NamespaceStatus" && field == "phase") return {"Active", "Terminating"};
  if (name == "PodSpec" && field == "restartPolicy") return {"Always", "OnFailure", "Never"};
  if (name == "Event" && field == "type") return {"Normal", "Warning"};
  if (name.ends_with("Condition") && field == "status") return {"True", "False", "Unknown"};
  return {};
}

const types::Type* FindBuiltinKind(const std::string& kind) {
  constexpr auto kApiVersions = std::to_array<std::string_view>(
      {"v1", "apps/v1", "rbac.authorization.k8s.io/v1", "batch/v1", "coordination.k8s.io/v1",
       "policy/v1", "scheduling.k8s.io/v1", "admissionregistration.k8s.io/v1",
       "networking.k8s.io/v1", "storage.k8s.io/v1", "apiextensions.k8s.io/v1"});
  for (const std::string_view api_version : kApiVersions) {
    if (const types::Type* type = types::FindKind(api_version, kind)) return type;
  }
  return nullptr;
}

// Such as `stauts`, or `status.phase` for `status: {phase: ...}`.
bool LooksMistaken(const std::string& key, const Strings& known) {
  return Contains(key, ".") || NearestSpelling(key, known).has_value();
}

}  // namespace

Shape Shape::Record(std::string name, std::vector<Field> fields, bool open) {
  Shape record{.kind = Kind::kRecord, .name = std::move(name), .open = open};
  for (Field& field : fields) record.fields.push_back(std::make_shared<Field>(std::move(field)));
  return record;
}

Shape Shape::Of(const types::Type& type) {
  switch (type.shape) {
    case types::Shape::kString:
    case types::Shape::kBytes:
    case types::Shape::kTime:
    case types::Shape::kMicroTime:
    case types::Shape::kQuantity:
      return {.kind = Kind::kText};
    case types::Shape::kBool:
      return {.kind = Kind::kFlag};
    case types::Shape::kInt32:
    case types::Shape::kInt64:
    case types::Shape::kDouble:
      return {.kind = Kind::kNumber};
    case types::Shape::kStruct:
      return {.kind = Kind::kRecord, .name = std::string(type.name()), .type = &type};
    case types::Shape::kList:
      return {.kind = Kind::kList, .type = &type};
    case types::Shape::kMap:
      return {.kind = Kind::kMap, .type = &type};
    default:
      return {};
  }
}

std::shared_ptr<const Shape::Field> Shape::FindField(const std::string& key) const {
  for (const auto& field : fields) {
    if (field->name == key) return field;
  }
  if (kind == Kind::kAny || kind == Kind::kMap || (open && !LooksMistaken(key, FieldNames()))) {
    return std::make_shared<Field>(Field{key, Element()});
  }
  const types::Field* typed = kind == Kind::kRecord && type != nullptr ? type->Find(key) : nullptr;
  if (typed == nullptr) return nullptr;
  Shape shape = Of(*typed->type);
  shape.choices = ChoicesOf(*type, key);
  return std::make_shared<Field>(Field{key, std::move(shape)});
}

Strings Shape::FieldNames() const {
  Strings names;
  for (const auto& field : fields) names.push_back(field->name);
  if (type == nullptr) return names;
  for (const types::Field& field : type->fields) names.emplace_back(field.name);
  return names;
}

Shape Shape::Element() const {
  if (kind == Kind::kLabels) return Choice(choices);
  return type != nullptr && type->element != nullptr ? Of(*type->element) : Shape{};
}

Shape ObjectShape(const std::string& kind) {
  const Shape metadata = Shape::Of(types::Named("meta.v1.ObjectMeta"));
  std::vector<Shape::Field> fields = {{"metadata", metadata}};
  for (const char* name : {"name", "namespace", "labels"}) {
    fields.push_back({name, metadata.FindField(name)->shape, "metadata"});
  }
  const types::Type* builtin = FindBuiltinKind(kind);
  if (builtin == nullptr) {
    for (const char* name : {"apiVersion", "kind", "spec", "status"}) fields.push_back({name});
  }
  Shape shape = Shape::Record(kind, std::move(fields), builtin == nullptr);
  shape.type = builtin;
  return shape;
}

}  // namespace arcsim::sim
