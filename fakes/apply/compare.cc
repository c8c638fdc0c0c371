#include "fakes/apply/compare.h"

#include <map>
#include <vector>

namespace arcsim::apply {
namespace {

// A stored list may repeat a key, as a pod's env can. Such items are owned together, as one.
using ItemGroup = std::vector<const Json*>;
using ItemGroups = std::map<std::string, ItemGroup>;

ItemGroups GroupItems(const Schema& schema, const Json& list) {
  ItemGroups groups;
  for (const Json& item : AsItems(list)) {
    if (auto step = schema.StepTo(item); step.ok()) groups[*std::move(step)].push_back(&item);
  }
  return groups;
}

// Calls visit(key, a, b) for each key of either map, with null for the side that lacks it.
template <class Map, class Visit>
void ForEachKey(const Map& before, const Map& after, const Visit& visit) {
  auto a = before.begin();
  auto b = after.begin();
  while (a != before.end() || b != after.end()) {
    int order = a == before.end() ? 1 : -1;
    if (a != before.end() && b != after.end()) order = a->first.compare(b->first);
    visit(order <= 0 ? a->first : b->first, order <= 0 ? &a->second : nullptr,
          order >= 0 ? &b->second : nullptr);
    if (order <= 0) ++a;
    if (order >= 0) ++b;
  }
}

// The value if it has parts with their own owners, and otherwise null.
const Json& PartsOf(const Schema& schema, const Json* value) {
  static const Json none;
  return value != nullptr && schema.IsGranular(*value) ? *value : none;
}

// For two values that differ, or of which one is missing.
void RecordChange(const Schema& schema, const std::string& step, const Json* before,
                  const Json* after, Difference& difference) {
  const Json& old_parts = PartsOf(schema, before);
  const Json& new_parts = PartsOf(schema, after);
  const auto is_leaf = [](const Json* value, const Json& parts) {
    return value != nullptr && !value->is_null() && parts.is_null();
  };
  const bool both_empty = old_parts.empty() && new_parts.empty();
  const bool written =
      after != nullptr &&
      (before == nullptr || both_empty || is_leaf(before, old_parts) || is_leaf(after, new_parts));
  if (both_empty) {
    (written ? difference.written : difference.removed).Put(step, true);
    return;
  }
  Difference below = Compare(schema, old_parts, new_parts);
  difference.removed.Put(step, after == nullptr, std::move(below.removed));
  difference.written.Put(step, written, std::move(below.written));
}

void CompareGroups(const Schema& schema, const std::string& step, const ItemGroup* before,
                   const ItemGroup* after, Difference& difference) {
  const auto same = [](const Json* a, const Json* b) { return *a == *b; };
  if (before != nullptr && after != nullptr && std::ranges::equal(*before, *after, same)) return;
  const auto repeats = [](const ItemGroup* group) { return group != nullptr && group->size() > 1; };
  const auto single = [&](const ItemGroup* group) {
    return group == nullptr || repeats(group) ? nullptr : group->front();
  };
  if (single(before) != nullptr || single(after) != nullptr) {
    RecordChange(schema, step, single(before), single(after), difference);
  }
  if (repeats(after)) {
    difference.written.Put(step, true);
  } else if (repeats(before)) {
    difference.removed.Put(step, true);
  }
}

}  // namespace

FieldSet FieldsOf(const Schema& schema, const Json& value) {
  FieldSet fields;
  if (!schema.IsGranular(value)) return fields;
  for (const auto& [step, items] : GroupItems(schema, value)) {
    fields.Put(step, true, items.size() == 1 ? FieldsOf(schema.Items(), *items[0]) : FieldSet());
  }
  for (const auto& [key, inner] : AsEntries(value)) {
    const Schema field = schema.Under(key);
    const bool leaf = !field.IsGranular(inner) || (inner.is_object() && inner.empty());
    fields.Put(FieldStep(key), leaf || !schema.Declares(key), FieldsOf(field, inner));
  }
  return fields;
}

Difference Compare(const Schema& schema, const Json& before, const Json& after) {
  Difference difference;
  ForEachKey(AsEntries(before), AsEntries(after),
             [&](const std::string& key, const Json* a, const Json* b) {
               if (a != nullptr && b != nullptr && *a == *b) return;
               RecordChange(schema.Under(key), FieldStep(key), a, b, difference);
             });
  ForEachKey(GroupItems(schema, before), GroupItems(schema, after),
             [&](const std::string& step, const ItemGroup* a, const ItemGroup* b) {
               CompareGroups(schema.Items(), step, a, b, difference);
             });
  return difference;
}

}  // namespace arcsim::apply
