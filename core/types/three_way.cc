#include "core/types/three_way.h"

#include <deque>
#include <set>

#include <fmt/format.h>

#include "core/base/json_parse.h"
#include "core/kube/go_text.h"
#include "core/types/directives.h"
#include "core/types/merge_list.h"
#include "core/types/type.h"

namespace arcsim::types {
namespace {

// One place in the three documents. Where one has nothing, it is null.
struct ThreeVersions {
  const Json& last;
  const Json& desired;
  const Json& live;

  ThreeVersions Inside(std::string_view key) const {
    return {At(last, key), At(desired, key), At(live, key)};
  }
};

Result<Json> DiffStrategic(const Type* type, const ThreeVersions& sides, bool retain_keys);

void AddRemovals(const ThreeVersions& sides, Json& patch) {
  for (const auto& [key, value] : AsEntries(sides.last)) {
    if (!sides.desired.contains(key)) patch[key] = nullptr;
  }
}

Json DiffMerge(const ThreeVersions& sides) {
  Json patch = Json::object();
  for (const auto& [key, value] : AsEntries(sides.desired)) {
    const ThreeVersions inner = sides.Inside(key);
    if (value.is_object()) {
      Json changes = DiffMerge(inner);
      if (!changes.empty() || !inner.live.is_object()) patch[key] = std::move(changes);
    } else if (value.is_null() ? !sides.last.contains(key) || !inner.last.is_null()
                               : value != inner.live) {
      patch[key] = value;
    }
  }
  AddRemovals(sides, patch);
  return patch;
}

// A list's items by identity, to be paired off with those of another list. Identities may repeat.
class UnmatchedItems {
 public:
  static Result<UnmatchedItems> Of(const Json& list, std::string_view merge_key) {
    UnmatchedItems unpaired;
    for (const Json& item : AsItems(list)) {
      ARCSIM_ASSIGN(Json identity, Identity(item, merge_key));
      unpaired.items_[std::move(identity)].push_back(&item);
    }
    return unpaired;
  }

  // The next item with this identity, or null.
  const Json& Take(const Json& identity) {
    static const Json none;
    std::deque<const Json*>& waiting = items_[identity];
    if (waiting.empty()) return none;
    const Json& item = *waiting.front();
    waiting.pop_front();
    return item;
  }

  Json::array_t RemainingIdentities() const {
    Json::array_t identities;
    for (const auto& [identity, waiting] : items_) {
      if (!waiting.empty()) identities.push_back(identity);
    }
    return identities;
  }

 private:
  std::map<Json, std::deque<const Json*>> items_;
};

Status DiffMergingList(const Field& field, const ThreeVersions& sides, Json& patch) {
  const std::string_view key = field.merge_key;
  ARCSIM_ASSIGN(UnmatchedItems last, UnmatchedItems::Of(sides.last, key));
  ARCSIM_ASSIGN(UnmatchedItems live, UnmatchedItems::Of(sides.live, key));
  ARCSIM_ASSIGN(const auto order, Identities(AsItems(sides.desired), key));
  ARCSIM_ASSIGN(const auto live_order, Identities(AsItems(sides.live), key));

  Json::array_t changes;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const ThreeVersions item{last.Take(order[i]), sides.desired[i], live.Take(order[i])};
    if (item.live.is_null()) {
      changes.push_back(item.desired);
    } else if (!key.empty()) {
      ARCSIM_ASSIGN(Json change, DiffStrategic(field.type->element, item, field.retain_keys));
      if (change.empty()) continue;
      change[key] = order[i];
      changes.push_back(std::move(change));
    }
  }
  const Json::array_t removed = last.RemainingIdentities();
  if (changes.empty() && removed.empty() && order == live_order) return {};

  Json::array_t element_order;
  for (const Json& identity : order) {
    element_order.push_back(key.empty() ? identity : Json::object({{key, identity}}));
  }
  if (!order.empty()) patch[fmt::format("{}/{}", kSetElementOrder, field.name)] = element_order;
  for (const Json& identity : removed) {
    if (key.empty()) {
      patch[fmt::format("{}/{}", kDeleteFromPrimitiveList, field.name)].push_back(identity);
    } else {
      changes.push_back(Json::object({{key, identity}, {kPatchDirective, "delete"}}));
    }
  }
  if (!changes.empty()) patch[field.name] = std::move(changes);
  return {};
}

// In a union, such as a volume's source, the member that is desired displaces any other.
void AddRetainKeys(const ThreeVersions& sides, Json& patch) {
  const bool has_other = std::ranges::any_of(AsEntries(sides.live), [&](const auto& entry) {
    return !entry.second.is_null() && !sides.desired.contains(entry.first);
  });
  if (patch.empty() && !has_other) return;
  for (const auto& [key, value] : AsEntries(sides.desired)) {
    if (!value.is_null()) patch[kRetainKeys].push_back(key);
  }
}

// `type` is null inside a field that the table does not describe.
Result<Json> DiffStrategic(const Type* type, const ThreeVersions& sides, bool retain_keys) {
  Json patch = Json::object();
  for (const auto& [key, value] : AsEntries(sides.desired)) {
    const ThreeVersions inner = sides.Inside(key);
    const Field* field = type == nullptr ? nullptr : type->Find(key);
    const bool alike = value.type() == inner.live.type();
    const bool replaces = field != nullptr && field->patch_replace;
    if (alike && value.is_object() && !replaces) {
      ARCSIM_ASSIGN(Json changes, DiffStrategic(field == nullptr ? nullptr : field->type, inner,
                                                field != nullptr && field->retain_keys));
      if (!changes.empty()) patch[key] = std::move(changes);
    } else if (alike && value.is_array() && field != nullptr && field->patch_merge) {
      ARCSIM_TRY(DiffMergingList(*field, inner, patch));
    } else if (replaces || value != inner.live || !sides.live.contains(key)) {
      patch[key] = value;
    }
  }
  AddRemovals(sides, patch);
  if (retain_keys) AddRetainKeys(sides, patch);
  return patch;
}

}  // namespace

Result<Patch> MakeThreeWayPatch(const Json& last_applied, const Json& desired, const Json& live) {
  const ThreeVersions sides{last_applied, desired, live};
  const Type* type = FindKind(Text(desired, "apiVersion"), Text(desired, "kind"));
  if (type == nullptr) return Patch{"application/merge-patch+json", DiffMerge(sides)};
  ARCSIM_ASSIGN(Json body, DiffStrategic(type, sides, false));
  return Patch{"application/strategic-merge-patch+json", std::move(body)};
}

std::string LastAppliedText(Json desired) {
  if (At(desired, "metadata", "annotations").is_object()) {
    desired["metadata"]["annotations"].erase(kLastAppliedAnnotation);
  }
  return kube::GoJson(desired) + "\n";
}

Json WithLastApplied(Json desired) {
  if (!At(desired, "metadata").is_object()) return desired;
  Json& annotations = desired["metadata"]["annotations"];
  if (annotations.is_null()) annotations = Json::object();
  if (annotations.is_object()) annotations[kLastAppliedAnnotation] = LastAppliedText(desired);
  return desired;
}

Json LastApplied(const Json& live) {
  Result<Json> parsed = ParseJson(Text(live, "metadata", "annotations", kLastAppliedAnnotation));
  return parsed.ok() ? *std::move(parsed) : Json();
}

}  // namespace arcsim::types
