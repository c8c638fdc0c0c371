#include "fakes/schema/custom/node.h"

#include <algorithm>
#include <array>
#include <span>

namespace arcsim::schema {
namespace {

// In the order of Node::Type.
constexpr std::array<std::string_view, 8> kTypeNames = {
    "", "object", "array", "string", "integer", "number", "boolean", "integer,string"};

Node::Type ParseNodeType(std::string_view name) {
  const auto* found = std::ranges::find(kTypeNames, name);
  if (found == kTypeNames.end()) return Node::Type::kAny;
  return static_cast<Node::Type>(found - kTypeNames.begin());
}

std::unique_ptr<const Node> CompileIfSchema(const Json& schema) {
  return schema.is_object() ? std::make_unique<const Node>(CompileNode(schema)) : nullptr;
}

std::vector<Node> CompileEach(const Json& schemas) {
  std::vector<Node> nodes;
  for (const Json& schema : AsItems(schemas)) nodes.push_back(CompileNode(schema));
  return nodes;
}

std::optional<std::int64_t> ReadCount(const Json& schema, std::string_view keyword) {
  if (!Has(schema, keyword)) return std::nullopt;
  return Int(schema, keyword);
}

std::optional<Constraints::Bound> ReadBound(const Json& limit, bool exclusive) {
  if (!limit.is_number()) return std::nullopt;
  return Constraints::Bound{limit.get<double>(), exclusive};
}

std::unique_ptr<const Constraints> CompileConstraints(const Json& schema) {
  auto rules = std::make_unique<Constraints>();
  rules->allowed = Items(schema, "enum");
  rules->format_check = FindFormat(Text(schema, "format"));
  if (rules->format_check != nullptr) rules->format = Text(schema, "format");
  if (Has(schema, "pattern")) rules->pattern = Pattern::Get(Text(schema, "pattern"));
  rules->minimum = ReadBound(At(schema, "minimum"), Flag(schema, "exclusiveMinimum"));
  rules->maximum = ReadBound(At(schema, "maximum"), Flag(schema, "exclusiveMaximum"));
  if (const Json& factor = At(schema, "multipleOf"); factor.is_number()) {
    rules->multiple_of = factor.get<double>();
  }
  rules->min_length = ReadCount(schema, "minLength");
  rules->max_length = ReadCount(schema, "maxLength");
  rules->min_items = ReadCount(schema, "minItems");
  rules->max_items = ReadCount(schema, "maxItems");
  rules->min_properties = ReadCount(schema, "minProperties");
  rules->max_properties = ReadCount(schema, "maxProperties");
  rules->all_of = CompileEach(At(schema, "allOf"));
  rules->any_of = CompileEach(At(schema, "anyOf"));
  rules->one_of = CompileEach(At(schema, "oneOf"));
  rules->negated = CompileIfSchema(At(schema, "not"));
  return rules;
}

void ReadExtension(std::string_view name, const Json& value, Node& node) {
  if (name == "preserve-unknown-fields") {
    node.preserves_unknown = Flag(value);
  } else if (name == "embedded-resource") {
    node.is_resource = Flag(value);
  } else if (name == "int-or-string" && Flag(value)) {
    node.type = Node::Type::kIntOrString;
  } else if (name == "list-map-keys") {
    node.list_keys = ToStrings(value);
  } else if (name == "list-type" && AsText(value) != "atomic") {
    node.list_type = AsText(value) == "set" ? Node::ListType::kSet : Node::ListType::kMap;
  }
}

// False if the keyword is one of the constraints.
bool ReadKeyword(std::string_view keyword, const Json& value, Node& node) {
  constexpr std::string_view kExtension = "x-kubernetes-";
  if (keyword == "type") {
    node.type = ParseNodeType(AsText(value));
  } else if (keyword == "properties") {
    node.properties.reserve(value.size());
    for (const auto& [name, schema] : AsEntries(value)) {
      node.properties.push_back({name, CompileNode(schema)});
      node.property_starts.push_back(JsonKey(name).start());
    }
  } else if (keyword == "items") {
    node.items = CompileIfSchema(value);
  } else if (keyword == "additionalProperties") {
    const bool refused = value.is_boolean() && !Flag(value);
    node.other_keys = refused ? Node::OtherKeys::kRefused : Node::OtherKeys::kAllowed;
    node.other_values = CompileIfSchema(value);
  } else if (keyword == "required") {
    node.required = ToStrings(value);
  } else if (keyword == "default") {
    node.default_value = value;
  } else if (keyword == "nullable") {
    node.nullable = Flag(value);
  } else if (keyword.starts_with(kExtension)) {
    ReadExtension(keyword.substr(kExtension.size()), value, node);
  } else if (keyword == "format") {
    return FindFormat(AsText(value)) == nullptr;
  } else {
    return keyword == "description";
  }
  return true;
}

void NoteWhatIsBelow(Node& node) {
  node.reaches_resource = node.is_resource;
  node.reaches_unique_list = node.list_type != Node::ListType::kAtomic;
  const auto include = [&node](const Node* part) {
    if (part == nullptr) return;
    node.reaches_resource |= part->reaches_resource;
    node.reaches_unique_list |= part->reaches_unique_list;
  };
  include(node.items.get());
  include(node.other_values.get());
  for (const Property& property : node.properties) {
    include(&property.schema);
    node.has_defaulted_property |= !property.schema.default_value.is_null();
  }
}

}  // namespace

const Node* Node::FindProperty(std::string_view name) const {
  const auto [first, last] = std::ranges::equal_range(property_starts, JsonKey(name).start());
  const auto alike = std::span(properties).subspan(first - property_starts.begin(), last - first);
  const auto found = std::ranges::find(alike, name, &Property::name);
  return found != alike.end() ? &found->schema : nullptr;
}

const Node* Node::ForKey(std::string_view key) const {
  const Node* property = FindProperty(key);
  return property != nullptr ? property : other_values.get();
}

Node CompileNode(const Json& schema) {
  Node node;
  bool constrained = false;
  // Keywords come sorted, so int-or-string comes after the type that it overrides.
  for (const auto& [keyword, value] : AsEntries(schema)) {
    constrained |= !ReadKeyword(keyword, value, node);
  }
  if (constrained) node.constraints = CompileConstraints(schema);
  NoteWhatIsBelow(node);
  return node;
}

std::string_view TypeName(Node::Type type) { return kTypeNames.at(static_cast<std::size_t>(type)); }

}  // namespace arcsim::schema
