#include "fakes/schema/crd/schema_rules.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/schema/crd/keywords.h"
#include "fakes/schema/crd/structural.h"
#include "fakes/schema/custom/node.h"

namespace arcsim::schema {
namespace {

void CheckSetItems(Field items) {
  constexpr std::string_view kDetail =
      "must be atomic as item of a list with x-kubernetes-list-type=set";
  const std::string& type = items["type"].text();
  const Field list_type = items[kListTypeKeyword];
  if (type == "array" && list_type.present() && list_type.text() != "atomic") {
    list_type.Invalid(kDetail);
  } else if (type == "object" && items[kMapTypeKeyword].text() != "atomic") {
    items[kMapTypeKeyword].Invalid(list_type.json(), kDetail);
  }
}

void CheckMapItems(Field items, Field keys) {
  keys.Require("must not be empty if x-kubernetes-list-type is map");
  if (!items.present()) items.Required("must have a schema if x-kubernetes-list-type is map");
  if (!items.json().is_object()) return;
  if (const Field type = items["type"]; type.text() != "object") {
    type.Invalid("must be object if parent array's x-kubernetes-list-type is map");
    return;
  }
  NameSet seen;
  for (const Field key : keys.items()) {
    const Field property = items["properties"].Key(key.text());
    if (!property.present()) {
      keys.Invalid("entries must all be names of item properties");
    } else if (IsOneOf(property["type"].text(), {"array", "object"})) {
      property["type"].Invalid(
          "object", "must be a scalar type if parent array's x-kubernetes-list-type is map");
    }
    if (!seen.insert(key.text()).second) keys.Invalid("must not contain duplicate entries");
  }
}

void CheckKeysAlwaysExist(Field items, Field keys) {
  constexpr std::string_view kBecause = "this property is in x-kubernetes-list-map-keys, so it";
  for (const Field key : keys.items()) {
    const Field property = items["properties"].Key(key.text());
    if (!property.present()) continue;
    if (!ContainsText(items["required"].json(), key.text()) && !property["default"].present()) {
      property["default"].Required(
          fmt::format("{} must have a default or be a required property", kBecause));
    }
    property["nullable"].ForbidIfPresent(fmt::format("{} cannot be nullable", kBecause));
  }
}

void CheckListKeywords(Field schema) {
  const Field list_type = schema[kListTypeKeyword];
  const Field keys = schema[kListMapKeys];
  if (!list_type.present() && !keys.present()) return;
  const Field items = schema["items"];
  const std::string& kind = list_type.text();
  if (list_type.present()) {
    RequireValue(schema["type"], "array", "must be array if x-kubernetes-list-type is specified");
    if (kind == "set" && schema["type"].text() == "array") CheckSetItems(items);
    list_type.CheckOneOf({"atomic", "set", "map"});
  }
  if (!keys.empty()) {
    RequireValue(list_type, "map", "must be map if x-kubernetes-list-map-keys is non-empty");
  }
  if (kind == "map") CheckMapItems(items, keys);
  if (kind == "map" || kind == "set") {
    items["nullable"].ForbidIfPresent("cannot be nullable when x-kubernetes-list-type is " + kind);
  }
  if (kind == "map") CheckKeysAlwaysExist(items, keys);
}

// The expression itself is not compiled.
void CheckCelRule(Field rule) {
  const auto breaks_line = [](std::string_view text) {
    return Trim(text).find_first_of("\r\n") != std::string_view::npos;
  };
  const Field expression = rule["rule"];
  const Field message = rule["message"];
  if (Trim(expression.text()).empty()) {
    expression.Required("rule is not specified");
  } else if (!message.empty() && Trim(message.text()).empty()) {
    message.Invalid("must be non-empty if specified");
  } else if (breaks_line(message.text())) {
    message.Invalid("must not contain line breaks");
  } else if (breaks_line(expression.text())) {
    message.Require("message must be specified if rule contains line breaks");
  }
  rule["reason"].CheckOneOfIfPresent(
      {"FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"});
}

// Checks each keyword of each schema, wherever it stands.
class KeywordChecker {
 public:
  struct Place {
    bool is_root = false;
    bool in_metadata = false;  // Or in apiVersion or kind.
    std::string no_defaults;   // Why there may be none here, if so.
  };

  void Check(Field schema, const Place& place) {
    if (!schema.json().is_object()) return;
    const bool plain = IsPlainSchema(schema.json());
    CheckType(schema["type"]);
    if (!plain) CheckSupported(schema, place);
    CheckParts(schema, place);
    if (plain) return;
    CheckRareParts(schema, place);
    CheckExtensions(schema);
  }

  // Whether the server gives up on reading the schema as a structural one.
  bool unreadable() const { return unreadable_; }
  SchemaNotes& notes() { return notes_; }

 private:
  static void CheckType(Field type) {
    type.CheckOneOfIfPresent({"array", "boolean", "integer", "number", "object", "string"});
    if (type.text() == "null") {
      type.Forbidden("type cannot be set to null, use nullable as an alternative");
    }
  }

  void CheckSupported(Field schema, const Place& place) {
    if (!place.no_defaults.empty()) {
      schema["default"].ForbidIfPresent("must not be set " + place.no_defaults);
    }
    for (const std::string_view keyword :
         {"id", "additionalItems", "patternProperties", "definitions", "dependencies", "$ref"}) {
      if (!Has(schema.json(), keyword)) continue;
      schema[keyword].Forbidden(fmt::format("{} is not supported", keyword));
      unreadable_ = true;
    }
    unreadable_ |= Has(schema.json(), "$schema");
    if (place.in_metadata) {
      schema[kEmbeddedResource].ForbidIfPresent("must not be used inside of resource meta");
    }
    schema["uniqueItems"].ForbidIfPresent(
        "uniqueItems cannot be set to true since the runtime complexity becomes quadratic");
    const Field others = schema["additionalProperties"];
    if (!others.is_true() && !schema["properties"].empty()) {
      others.ForbidIfPresent("additionalProperties and properties are mutual exclusive");
    }
    const std::string& format = schema["format"].text();
    if (!format.empty() && schema["type"].text() == "string" && FindFormat(format) == nullptr) {
      notes_.unknown_formats.push_back(format);
    }
  }

  void CheckParts(Field schema, const Place& place) {
    if (!Has(schema.json(), "properties") && !Has(schema.json(), "items")) return;
    const bool is_resource = place.is_root || Flag(schema.json(), kEmbeddedResource);
    for (const Field property : schema["properties"].entries()) {
      Place below = Below(place);
      if (is_resource && IsResourceField(property.name())) {
        below.in_metadata = true;
        if (place.is_root) below.no_defaults = fmt::format("in top-level {}", property.name());
      }
      Check(property, below);
    }
    const Field items = schema["items"];
    if (items.json().is_array() && !items.empty()) {
      items.Forbidden("items must be a schema object and not an array");
      unreadable_ = true;
    }
    Check(items, Below(place));
  }

  void CheckRareParts(Field schema, const Place& place) {
    Place below = Below(place);
    Check(schema["not"], below);
    for (const std::string_view keyword : {"allOf", "oneOf", "anyOf"}) {
      for (const Field part : schema[keyword].items()) Check(part, below);
    }
    if (place.in_metadata) {
      below.no_defaults = "inside additionalProperties applying to object metadata";
    }
    Check(schema["additionalProperties"], below);
  }

  void CheckExtensions(Field schema) {
    if (const Field preserve = schema[kPreserveUnknown]; preserve.is_false()) {
      preserve.Invalid("must be true or undefined");
      unreadable_ = true;
    }
    if (const Field map_type = schema[kMapTypeKeyword]; map_type.present()) {
      RequireValue(schema["type"], "object",
                   "must be object if x-kubernetes-map-type is specified");
      map_type.CheckOneOf({"atomic", "granular"});
    }
    CheckListKeywords(schema);
    for (const Field rule : schema[kCelRules].items()) {
      notes_.has_cel_rules = true;
      CheckCelRule(rule);
    }
  }

  static Place Below(const Place& place) { return {false, place.in_metadata, place.no_defaults}; }

  bool unreadable_ = false;
  SchemaNotes notes_;
};

}  // namespace

SchemaNotes CheckSchema(Field schema) {
  schema["nullable"].ForbidIfPresent("nullable cannot be true at the root");
  FieldErrors& errors = schema.report().errors();
  const std::ptrdiff_t start = std::ssize(errors);
  KeywordChecker keywords;
  keywords.Check(schema, {.is_root = true});
  const std::ptrdiff_t end = std::ssize(errors);

  if (!keywords.unreadable()) {
    CheckStructural(schema);
    if (std::ssize(errors) == end) CheckDefaults(schema);
    // Structural errors are reported first.
    std::rotate(errors.begin() + start, errors.begin() + end, errors.end());
  } else if (start == end) {
    schema.Invalid("", "OpenAPIV3Schema 'schema' is not supported");
  }
  return std::move(keywords.notes());
}

}  // namespace arcsim::schema
