#include "fakes/schema/custom/extension_rules.h"

#include <map>

#include "fakes/schema/common_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/metadata.h"

namespace arcsim::schema {
namespace {

// Calls `visit` on every value, from `field` down, whose schema has the flag `reaches`.
template <class Visit>
void WalkFlagged(const Node& schema, Field field, bool Node::* reaches, const Visit& visit) {
  if (!(schema.*reaches)) return;
  visit(schema, field);
  if (schema.items && schema.items.get()->*reaches) {
    for (const Field item : field.items()) WalkFlagged(*schema.items, item, reaches, visit);
  }
  for (const auto& [key, value] : AsEntries(field.json())) {
    if (!value.is_structured()) continue;
    if (const Node* property = schema.FindProperty(key)) {
      if (property->*reaches) WalkFlagged(*property, field[key], reaches, visit);
    } else if (schema.other_values) {
      WalkFlagged(*schema.other_values, field.Key(key), reaches, visit);
    }
  }
}

Strings CheckApiVersion(std::string_view text) {
  if (std::ranges::count(text, '/') <= 1) return {};
  return {"unexpected GroupVersion string: " + std::string(text)};
}

void CheckTypeField(Field field, TextRule rule) {
  if (!field.present()) {
    field.Required();
  } else if (field.empty()) {
    field.Invalid("must not be empty");
  } else {
    field.Check(rule);
  }
}

void CheckEmbeddedResource(Field resource) {
  CheckTypeField(resource["apiVersion"], CheckApiVersion);
  CheckTypeField(resource["kind"], CheckKindName);
  const Field metadata = resource["metadata"];
  if (!metadata.present()) return;
  Json named = metadata.json();
  SetDefault(&named, "name", "unnamed");
  CheckNewMetadata(metadata.With(named), kBareMetadata, Has(named, "namespace"));
}

// What tells an item from the others.
Json IdentityOf(const Node& list, const Json& item) {
  if (list.list_type == Node::ListType::kSet) return item;
  Json identity = Json::object();
  for (const std::string& key : list.list_keys) CopyMember(item, key, identity);
  return identity;
}

void CheckUniqueItems(const Node& schema, Field list) {
  const Json::array_t& items = AsItems(list.json());
  const bool keyed = schema.list_type == Node::ListType::kMap;
  for (std::size_t index = 0; keyed && index < items.size(); ++index) {
    if (items[index].is_object() || items[index].is_null()) continue;
    list.Item(index).Invalid("must be an object for an array of list-type map");
    return;
  }
  if (items.size() < 2) return;

  const auto before = [&](const Json* a, const Json* b) {
    if (!keyed) return *a < *b;
    for (const std::string& key : schema.list_keys) {
      if (At(*a, key) != At(*b, key)) return At(*a, key) < At(*b, key);
    }
    return false;
  };
  std::map<const Json*, int, decltype(before)> counts(before);
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (++counts[&items[index]] != 2) continue;
    list.Item(index).AddError(FieldError::Kind::kDuplicate,
                              ShowValue(IdentityOf(schema, items[index])), "");
  }
}

}  // namespace

void CheckEmbeddedResources(const Node& schema, Field value) {
  WalkFlagged(schema, value, &Node::reaches_resource, [](const Node& node, Field field) {
    if (node.is_resource && field.json().is_object()) CheckEmbeddedResource(field);
  });
}

void CheckUniqueLists(const Node& schema, Field value) {
  WalkFlagged(schema, value, &Node::reaches_unique_list, [](const Node& node, Field field) {
    if (node.list_type != Node::ListType::kAtomic) CheckUniqueItems(node, field);
  });
}

}  // namespace arcsim::schema
