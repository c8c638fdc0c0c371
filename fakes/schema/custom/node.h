#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "fakes/schema/custom/formats.h"
#include "fakes/schema/custom/pattern.h"

namespace arcsim::schema {

struct Constraints;
struct Property;

// A compiled OpenAPI schema. It keeps nothing of the JSON that it was made from.
struct Node {
  enum class Type : std::uint8_t {
    kAny,
    kObject,
    kArray,
    kString,
    kInteger,
    kNumber,
    kBoolean,
    kIntOrString,
  };
  // What additionalProperties says of keys that are not among the properties.
  enum class OtherKeys : std::uint8_t { kUnknown, kAllowed, kRefused };
  enum class ListType : std::uint8_t { kAtomic, kSet, kMap };

  const Node* FindProperty(std::string_view name) const;
  // The schema of the value under `key`, or null.
  const Node* ForKey(std::string_view key) const;

  Type type = Type::kAny;
  OtherKeys other_keys = OtherKeys::kUnknown;
  ListType list_type = ListType::kAtomic;
  bool nullable = false;
  bool preserves_unknown = false;
  bool is_resource = false;  // An embedded one.

  // These say what the schemas below have, so that a walk can skip the parts without it.
  bool has_defaulted_property = false;
  bool reaches_resource = false;
  bool reaches_unique_list = false;

  std::vector<Property> properties;  // Sorted by name.
  // The JsonKey::start() of each of their names, which is quicker to search.
  std::vector<std::uint64_t> property_starts;
  std::unique_ptr<const Node> other_values;
  std::unique_ptr<const Node> items;
  Strings required;
  Strings list_keys;
  Json default_value;
  std::unique_ptr<const Constraints> constraints;  // Most nodes have none.
};

struct Property {
  std::string name;
  Node schema;
};

struct Constraints {
  struct Bound {
    double limit = 0;
    bool exclusive = false;
  };

  Json::array_t allowed;
  std::string format;
  FormatCheck format_check = nullptr;
  std::shared_ptr<const Pattern> pattern;
  std::optional<Bound> minimum, maximum;
  std::optional<double> multiple_of;
  std::optional<std::int64_t> min_length, max_length;
  std::optional<std::int64_t> min_items, max_items;
  std::optional<std::int64_t> min_properties, max_properties;
  std::vector<Node> all_of, any_of, one_of;
  std::unique_ptr<const Node> negated;
};

// Takes any JSON: what makes no sense as a schema is left out.
Node CompileNode(const Json& schema);

// As messages name it.
std::string_view TypeName(Node::Type type);

// Whether it is one of the three fields that every resource has, whatever its schema says.
inline bool IsResourceField(std::string_view name) {
  return name == "apiVersion" || name == "kind" || name == "metadata";
}

}  // namespace arcsim::schema
