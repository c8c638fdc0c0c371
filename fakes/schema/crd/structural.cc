#include "fakes/schema/crd/structural.h"

#include <fmt/format.h>

#include "fakes/schema/crd/keywords.h"
#include "fakes/schema/custom/decode.h"
#include "fakes/schema/custom/extension_rules.h"
#include "fakes/schema/custom/value_rules.h"

namespace arcsim::schema {
namespace {

enum class SchemaLevel { kRoot, kItem, kField };

std::vector<Field> CombinedSchemas(Field schema) {
  std::vector<Field> parts;
  for (const std::string_view keyword : {"anyOf", "allOf", "oneOf"}) {
    std::ranges::copy(schema[keyword].items(), std::back_inserter(parts));
  }
  if (const Field negated = schema["not"]; negated.present()) parts.push_back(negated);
  return parts;
}

void CheckPatternCompiles(Field pattern) {
  if (pattern.empty()) return;
  const std::string error = Pattern::Get(pattern.text())->error();
  if (!error.empty()) pattern.Invalid("must be a valid regular expression, but isn't: " + error);
}

// The one place where a combined schema may name types.
bool IsIntOrStringChoice(const Json& any_of) {
  static const Json choice = Json::parse(R"([{"type": "integer"}, {"type": "string"}])");
  return any_of == choice;
}

void CheckCombinedSchema(Field schema, bool allows_choice);

void CheckValueKeywords(Field schema, bool allows_choice, bool allows_choice_in_all_of) {
  if (const Field any_of = schema["anyOf"]; !allows_choice || !IsIntOrStringChoice(any_of.json())) {
    for (const Field part : any_of.items()) CheckCombinedSchema(part, false);
  }
  for (const Field part : schema["allOf"].items()) {
    CheckCombinedSchema(part, std::exchange(allows_choice_in_all_of, false));
  }
  for (const Field part : schema["oneOf"].items()) CheckCombinedSchema(part, false);
  CheckCombinedSchema(schema["not"], false);
  CheckPatternCompiles(schema["pattern"]);
}

// A schema inside allOf, anyOf, oneOf or not may only constrain values.
void CheckCombinedSchema(Field schema, bool allows_choice) {
  if (!schema.present()) return;
  CheckValueKeywords(schema, allows_choice, false);
  CheckCombinedSchema(schema["items"], false);
  for (const Field property : schema["properties"].entries()) CheckCombinedSchema(property, false);

  const auto forbid = [schema](Choices keywords, std::string_view state) {
    for (const std::string_view keyword : keywords) {
      if (const Field field = schema[keyword];
          field.present() && (!field.is_false() || keyword == "default")) {
        field.Forbidden(fmt::format("must be {} to be structural", state));
      }
    }
  };
  forbid({"type", "title", "description", kListMapKeys, kCelRules}, "empty");
  forbid({"additionalProperties", "default", kListTypeKeyword, kMapTypeKeyword}, "undefined");
  forbid({"nullable", kPreserveUnknown, kEmbeddedResource, kIntOrStringKeyword}, "false");
  schema["properties"].Key("metadata").ForbidIfPresent("must not be specified in a nested context");
}

// What `part` constrains must be declared in `schema`.
void CheckDeclared(Field schema, Field part) {
  if (!part.present()) return;
  if (!schema.present()) {
    schema.Required("because it is defined in " + part.path());
    return;
  }
  for (const Field combined : CombinedSchemas(part)) CheckDeclared(schema, combined);
  CheckDeclared(schema["items"], part["items"]);
  for (const Field property : part["properties"].entries()) {
    CheckDeclared(schema["properties"].Key(property.name()), property);
  }
}

void CheckResourceFields(Field properties) {
  for (const Field property : properties.entries()) {
    if (!IsResourceField(property.name())) continue;
    const std::string wanted = property.name() == "metadata" ? "object" : "string";
    if (const Field type = property["type"]; type.text() != wanted)
      type.Invalid("must be " + wanted);
  }
}

void CheckRootMetadata(Field metadata) {
  const auto only = [](const Json& object, Choices allowed) {
    return std::ranges::all_of(AsEntries(object),
                               [&](const auto& entry) { return IsOneOf(entry.first, allowed); });
  };
  if (only(metadata.json(), {"type", "properties", "default", "example", "externalDocs"}) &&
      only(metadata["properties"].json(), {"name", "generateName"})) {
    return;
  }
  metadata.Forbidden(
      "must not specify anything other than name and generateName, but metadata is implicitly "
      "specified");
}

void CheckRootSchema(Field schema) {
  schema["additionalProperties"].ForbidIfPresent("must not be used at the root");
  if (const Field type = schema["type"]; !type.empty() && type.text() != "object") {
    type.Invalid("must be object at the root");
  }
  if (!schema[kEmbeddedResource].is_true()) CheckResourceFields(schema["properties"]);
  CheckRootMetadata(schema["properties"].Key("metadata"));
  for (const Field part : CombinedSchemas(schema)) CheckDeclared(schema, part);
}

void CheckEmbeddedSchema(Field schema) {
  RequireValue(schema["type"], "object",
               "must be object if x-kubernetes-embedded-resource is true");
  schema["additionalProperties"].ForbidIfPresent(
      "must not be used if x-kubernetes-embedded-resource is set");
  CheckResourceFields(schema["properties"]);
  if (schema[kPreserveUnknown].is_true()) return;
  schema["properties"].Require(
      "must not be empty if x-kubernetes-embedded-resource is true without "
      "x-kubernetes-preserve-unknown-fields");
}

// Whether the extensions settle what type the schema needs.
bool CheckTypeExtensions(Field schema) {
  const bool embedded = schema[kEmbeddedResource].is_true();
  if (embedded) CheckEmbeddedSchema(schema);
  if (!schema[kIntOrStringKeyword].is_true()) return embedded || schema[kPreserveUnknown].is_true();
  for (const Field other : {schema[kPreserveUnknown], schema[kEmbeddedResource]}) {
    if (other.is_true()) other.Invalid("must be false if x-kubernetes-int-or-string is true");
  }
  return true;
}

void CheckStructure(Field schema, SchemaLevel level) {
  if (!schema.json().is_object()) return;
  const std::string_view type = Text(schema.json(), "type");
  if (Has(schema.json(), "items")) {
    CheckStructure(schema["items"], SchemaLevel::kItem);
  } else if (type == "array") {
    schema["items"].Required("must be specified");
  }
  for (const Field property : schema["properties"].entries()) {
    CheckStructure(property, SchemaLevel::kField);
  }
  if (!IsPlainSchema(schema.json())) {
    CheckStructure(schema["additionalProperties"], SchemaLevel::kField);
    CheckValueKeywords(schema, true, true);
    if (CheckTypeExtensions(schema)) return;
  }
  if (!type.empty()) return;
  if (level == SchemaLevel::kRoot) {
    schema["type"].Required("must not be empty at the root");
  } else {
    schema["type"].Required(
        fmt::format("must not be empty for specified {}",
                    level == SchemaLevel::kItem ? "array items" : "object fields"));
  }
}

void CheckDefault(Field schema, bool in_metadata) {
  const Field value = schema["default"];
  const Node node = CompileNode(schema.json());
  Json pruned = value.json();
  if (!in_metadata && !PruneAndDefault(node, pruned, false).empty()) {
    value.Invalid("must not have unknown fields");
  }
  const std::size_t earlier = value.report().errors().size();
  CheckEmbeddedResources(node, value);
  if (value.report().errors().size() == earlier) CheckValue(node, value);
}

void CheckDefaultsBelow(Field schema, bool is_root, bool in_metadata) {
  const Json& json = schema.json();
  if (Has(json, "default")) CheckDefault(schema, in_metadata);
  if (Has(json, "items")) CheckDefaultsBelow(schema["items"], false, in_metadata);
  if (!Has(json, "properties")) return;
  const bool is_resource = is_root || Flag(json, kEmbeddedResource);
  for (const Field property : schema["properties"].entries()) {
    CheckDefaultsBelow(property, false,
                       is_resource ? IsResourceField(property.name()) : in_metadata);
  }
}

}  // namespace

void CheckStructural(Field schema) {
  FieldErrors& errors = schema.report().errors();
  const std::ptrdiff_t earlier = std::ssize(errors);
  CheckStructure(schema, SchemaLevel::kRoot);
  CheckRootSchema(schema);
  std::ranges::sort(errors.begin() + earlier, errors.end(), {}, &FieldError::ToString);
}

void CheckDefaults(Field schema) { CheckDefaultsBelow(schema, true, false); }

}  // namespace arcsim::schema
