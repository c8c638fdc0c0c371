#include "fakes/schema/crd/versions.h"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/crd/compiled_schema.h"
#include "fakes/schema/crd/keywords.h"
#include "fakes/schema/crd/schema_rules.h"
#include "fakes/schema/edit.h"

namespace arcsim::schema {
namespace {

constexpr std::size_t kMaxSelectableFields = 8;

void CheckRootAllowsStatus(Field schema) {
  if (const Field type = schema["type"]; !type.empty() && type.text() != "object") {
    type.Invalid(
        R"(only "object" is allowed as the type at the root of the schema if the status subresource is enabled)");
    return;
  }
  for (const auto& [keyword, value] : AsEntries(schema.json())) {
    if (!IsOneOf(keyword, {"id",
                           "$schema",
                           "$ref",
                           "nullable",
                           "default",
                           "enum",
                           "minProperties",
                           "maxProperties",
                           "allOf",
                           "oneOf",
                           "anyOf",
                           "not",
                           "additionalProperties",
                           "patternProperties",
                           "dependencies",
                           "additionalItems",
                           "definitions",
                           kEmbeddedResource,
                           kIntOrStringKeyword,
                           kListMapKeys,
                           kListTypeKeyword,
                           kMapTypeKeyword})) {
      continue;
    }
    schema.Invalid(
        "only [Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum "
        "MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items "
        "Properties ExternalDocs Example XPreserveUnknownFields XValidations] fields are allowed "
        "at "
        "the root of the schema if the status subresource is enabled");
    return;
  }
}

void CheckValidation(Field validation, const Json& version) {
  const Field schema = validation["openAPIV3Schema"];
  if (!schema.present()) return;
  if (Has(version, "subresources", "status")) CheckRootAllowsStatus(schema);
  if (!CompileSchema(schema.json())->valid) CheckSchema(schema);
}

bool CheckSimpleJsonPath(Field path) {
  if (!path.Require()) return false;
  if (!path.text().starts_with('.')) path.Invalid("must be a simple json path starting with .");
  return path.text().starts_with('.');
}

void CheckSubresources(Field subresources, const Json& /*version*/) {
  const Field scale = subresources["scale"];
  if (!scale.present()) return;
  const auto check = [](Field path, Choices roots, std::string_view where) {
    const auto under = [path](std::string_view root) { return path.text().starts_with(root); };
    if (CheckSimpleJsonPath(path) && std::ranges::none_of(roots, under)) {
      path.Invalid(fmt::format("should be a json path under {}", where));
    }
  };
  check(scale["specReplicasPath"], {".spec."}, ".spec");
  check(scale["statusReplicasPath"], {".status."}, ".status");
  if (const Field selector = scale["labelSelectorPath"]; !selector.empty()) {
    check(selector, {".spec.", ".status."}, "either .spec or .status");
  }
}

void CheckColumnChoice(Field field, Choices choices) {
  if (IsOneOf(field.text(), choices)) return;
  const std::string detail = fmt::format("must be one of {}", fmt::join(choices, ","));
  if (field.Require(detail)) field.Invalid(detail);
}

void CheckColumns(Field columns, const Json& /*version*/) {
  for (const Field column : columns.items()) {
    column["name"].Require();
    CheckColumnChoice(column["type"], {"boolean", "date", "integer", "number", "string"});
    if (const Field format = column["format"]; !format.empty()) {
      CheckColumnChoice(
          format, {"byte", "date", "date-time", "double", "float", "int32", "int64", "password"});
    }
    CheckSimpleJsonPath(column["JSONPath"].With(column["jsonPath"]));
  }
}

// The schema of the field at a path such as ".spec.colour".
Result<const Json*> ResolveSelectable(const Json& root, std::string_view path) {
  if (!path.starts_with('.') && !path.starts_with('[')) {
    return Status::Error(
        fmt::format("expected [ or . but got: {}", path.substr(0, path.find_first_of(".[]"))));
  }
  const std::size_t bracket = path.find('[');
  const Json* schema = &root;
  const Strings keys = Split(path.substr(0, bracket), '.');
  for (std::size_t step = 1; step < keys.size(); ++step) {
    schema = Has(*schema, "properties") ? &At(*schema, "properties", keys[step])
                                        : &At(*schema, "additionalProperties");
    if (!schema->is_object()) return Status::Error("does not refer to a valid field");
  }
  if (bracket != std::string_view::npos) return Status::Error("array notation is not allowed");
  return schema;
}

void CheckSelectableFields(Field fields, const Json& version) {
  NameSet seen;
  for (const Field field : fields.items()) {
    const Field path = field["jsonPath"];
    if (!path.Require()) continue;
    const Result<const Json*> schema =
        ResolveSelectable(At(version, "schema", "openAPIV3Schema"), path.text());
    if (!schema.ok()) {
      path.Invalid("is an invalid path: " + schema.status().message());
      continue;
    }
    if ((path.text() + ".").starts_with(".metadata.")) {
      path.Invalid("must not point to fields in metadata");
    }
    if (!IsOneOf(Text(**schema, "type"), {"string", "boolean", "integer"})) {
      path.Invalid(
          "must point to a field of type string, boolean or integer. Enum string fields and "
          "strings with formats are allowed.");
    }
    path.CheckUnique(seen);
  }
  if (seen.size() > kMaxSelectableFields) fields.TooMany(kMaxSelectableFields);
}

struct VersionPart {
  std::string_view name;
  std::string_view shared_name;
  void (*check)(Field part, const Json& version);
};

constexpr std::array<VersionPart, 4> kVersionParts = {{
    {"schema", "validation", CheckValidation},
    {"subresources", "subresources", CheckSubresources},
    {"additionalPrinterColumns", "additionalPrinterColumns", CheckColumns},
    {"selectableFields", "selectableFields", CheckSelectableFields},
}};

bool IsShared(const Json::array_t& versions, const VersionPart& part) {
  const auto differ = [&part](const Json& a, const Json& b) {
    return At(a, part.name) != At(b, part.name);
  };
  return std::ranges::adjacent_find(versions, differ) == versions.end();
}

void CheckDeprecationWarning(Field version) {
  const Field warning = version["deprecationWarning"];
  if (!warning.present()) return;
  if (!version["deprecated"].is_true()) {
    warning.Invalid("can only be set for deprecated versions");
    return;
  }
  const std::string& text = warning.text();
  if (text.size() > 256) warning.Invalid("must be <= 256 characters long");
  if (text.empty()) warning.Invalid("must not be an empty string");
  const auto control =
      std::ranges::find_if(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; });
  if (control == text.end()) return;
  warning.Invalid(fmt::format(
      "must only contain printable UTF-8 characters; non-printable character found at index {}",
      control - text.begin()));
}

void RejectVersionList(Field versions, std::string_view detail) {
  Json held = versions.json();
  for (const VersionPart& part : kVersionParts) {
    if (!IsShared(AsItems(versions.json()), part)) continue;
    for (Json& version : FindItems(held)) Erase(&version, part.name);
  }
  if (held.is_null()) {
    versions.Invalid(nullptr, detail);
  } else {
    versions.With(held).Invalid(detail);
  }
}

}  // namespace

void CheckVersions(Field spec) {
  const Field versions = spec["versions"];
  const Json::array_t& all = AsItems(versions.json());
  for (const Field version : versions.items()) {
    const Field schema = version["schema"]["openAPIV3Schema"];
    if (!schema.present()) schema.Required();
  }
  NameSet names;
  for (const Field version : versions.items()) {
    names.insert(version["name"].text());
    version["name"].CheckJoined(kube::CheckDns1035Label, ",");
    CheckDeprecationWarning(version);
    for (const VersionPart& part : kVersionParts) {
      if (!IsShared(all, part)) part.check(version[part.name], version.json());
    }
  }
  if (names.size() != all.size()) RejectVersionList(versions, "must contain unique version names");
  if (std::ranges::count_if(all, [](const Json& version) { return Flag(version, "storage"); }) !=
      1) {
    RejectVersionList(versions, "must have exactly one version marked as storage version");
  }
  if (const Field first = spec["version"].With(versions.Item(0)["name"]); !first.empty()) {
    first.CheckJoined(kube::CheckDns1035Label, ",");
  }
}

void CheckSharedVersionParts(Field spec) {
  const Json::array_t& all = Items(spec.json(), "versions");
  if (all.empty()) return;
  // A shared schema must suit the status subresource if any version has that.
  const auto with_status = std::ranges::find_if(
      all, [](const Json& version) { return Has(version, "subresources", "status"); });
  const Json& version = with_status == all.end() ? all.front() : *with_status;
  for (const VersionPart& part : kVersionParts) {
    if (IsShared(all, part))
      part.check(spec[part.shared_name].With(At(version, part.name)), version);
  }
}

}  // namespace arcsim::schema
