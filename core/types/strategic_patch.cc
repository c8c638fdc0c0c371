#include "core/types/strategic_patch.h"

#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/kube/go_text.h"
#include "core/kube/merge_patch.h"
#include "core/types/directives.h"
#include "core/types/merge_list.h"

namespace arcsim::types {
namespace {

using kube::GoText;

Status MergeObject(const Type& type, Json& target, const Json& patch);

bool HasDirective(const Json& value) {
  return value.is_object() && value.contains(kPatchDirective);
}

Status UnknownDirective(const Json& patch) {
  return Status::Error(fmt::format("unknown patch type: {} in map: {}",
                                   GoText(At(patch, kPatchDirective)), GoText(patch)));
}

Status NotAList(const Json& value) {
  return Status::Error(
      fmt::format("expected a []interface {{}}, but received a {}", kube::GoTypeName(value)));
}

// In a value that is new, an object with a $patch has nothing to act on.
void DropDirectives(Json& value) {
  if (value.is_array()) std::erase_if(value.MutableItems(), HasDirective);
  if (value.is_object()) {
    value.MutableEntries().EraseIf([](const auto& entry) { return HasDirective(entry.second); });
  }
  if (!value.is_structured()) return;
  for (Json& inner : value) DropDirectives(inner);
}

Result<const Field*> FindPatchedField(const Type& type, std::string_view name) {
  if (type.shape == Shape::kMap) {
    return Status::Error("merging an object in json but data type is not struct, instead is: map");
  }
  if (const Field* field = type.Find(name)) return field;
  return Status::Error(fmt::format("unable to find api field in struct {} for the json field {}",
                                   type.name(), Quote(name)));
}

// The list that a key such as "$setElementOrder/env" is about.
Result<std::string> ListNamedBy(std::string_view key, std::string_view directive) {
  key.remove_prefix(directive.size());
  if (key.starts_with('/')) return std::string(key.substr(1));
  return kube::BadRequest(directive == kSetElementOrder
                              ? "invalid patch format of setElementOrder list"
                              : "invalid patch format of primitive list");
}

Status CheckItemsAlike(const Json::array_t& items, const Json::array_t& patch) {
  if (items.empty() && patch.empty()) return {};
  const Json& first = items.empty() ? patch.front() : items.front();
  if (first.is_array()) return kube::Unprocessable();
  const auto alike = [&](const Json& item) {
    return kube::GoTypeName(item) == kube::GoTypeName(first);
  };
  if (std::ranges::all_of(items, alike) && std::ranges::all_of(patch, alike)) return {};
  return Status::Error(
      fmt::format("list element types are not identical: [{} {}]", GoText(items), GoText(patch)));
}

// Acts on the patch's items that have a $patch, and gives those that are still to be merged.
Result<Json::array_t> FollowItemDirectives(std::string_view merge_key, Json::array_t& items,
                                           const Json::array_t& patch) {
  Json::array_t plain;
  std::set<Json> deleted;
  bool replace = false;
  for (const Json& item : patch) {
    const std::string& directive = Text(item, kPatchDirective);
    if (!HasDirective(item)) {
      plain.push_back(item);
    } else if (directive == "delete") {
      ARCSIM_ASSIGN(Json identity, Identity(item, merge_key));
      deleted.insert(std::move(identity));
    } else if (directive == "replace") {
      replace = true;
    } else if (directive == "merge") {
      return Status::Error("merging lists cannot yet be specified in the patch");
    } else {
      return UnknownDirective(item);
    }
  }
  std::erase_if(items, [&](const Json& item) { return deleted.contains(At(item, merge_key)); });
  if (replace) items = std::exchange(plain, {});
  return plain;
}

// Leaves the items that were there in place, and appends the new. Gives the identities patched.
Result<Json::array_t> MergeItems(const Field& field, Json::array_t& items,
                                 const Json::array_t& patch) {
  ARCSIM_TRY(CheckItemsAlike(items, patch));
  if (field.merge_key.empty()) {
    std::set<Json> seen;
    items.insert(items.end(), patch.begin(), patch.end());
    std::erase_if(items, [&](const Json& item) { return !seen.insert(item).second; });
    return patch;
  }
  ARCSIM_ASSIGN(const auto plain, FollowItemDirectives(field.merge_key, items, patch));
  ARCSIM_ASSIGN(auto patched, Identities(plain, field.merge_key));
  std::map<Json, std::size_t> positions;
  for (std::size_t i = 0; i < items.size(); ++i)
    positions.emplace(At(items[i], field.merge_key), i);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const auto [position, added] = positions.emplace(patched[i], items.size());
    if (added) {
      items.push_back(plain[i]);
    } else {
      ARCSIM_TRY(MergeObject(*field.type->element, items[position->second], plain[i]));
    }
  }
  return patched;
}

// Returns the order that $setElementOrder will treat as the list's previous one. Go merges in
// place, so in that order an added item has the position of a deleted one.
Result<Ranking> MergeList(const Field& field, Json::array_t& items, const Json::array_t& patch) {
  ARCSIM_ASSIGN(const auto before, Identities(items, field.merge_key));
  if (!field.patch_merge) {
    items = patch;
    return Ranking(before);
  }
  ARCSIM_ASSIGN(const auto patched, MergeItems(field, items, patch));
  ARCSIM_ASSIGN(auto slots, Identities(items, field.merge_key));
  slots.resize(std::min(slots.size(), before.size()));
  ARCSIM_TRY(Reorder(items, field.merge_key, Ranking(patched), Ranking(before)));
  return Ranking(slots);
}

Status CheckPatchFollowsOrder(const Field& field, const Json& patch, const Json& order,
                              const Json::array_t& ordered) {
  if (ordered.empty()) return {};
  auto next = ordered.begin();
  for (const Json& item : AsItems(patch)) {
    if (HasDirective(item)) continue;
    ARCSIM_ASSIGN(const Json identity, Identity(item, field.merge_key));
    next = std::find(next, ordered.end(), identity);
    if (next == ordered.end()) {
      return Status::Error(
          fmt::format("The order in patch list:\n{}\n doesn't match {} list:\n{}\n", GoText(patch),
                      kSetElementOrder, GoText(order)));
    }
    ++next;
  }
  return {};
}

Status MergeInOrder(const Type& type, Json& target, const Json& patch, const std::string& name,
                    const Json& order) {
  const Json& changes = At(patch, name);
  if (!order.is_array()) return NotAList(order);
  if (target.contains(name) && !At(target, name).is_array()) return NotAList(At(target, name));
  if (patch.contains(name) && !changes.is_array()) return NotAList(changes);
  ARCSIM_ASSIGN(const Field* field, FindPatchedField(type, name));
  ARCSIM_ASSIGN(const auto ordered, Identities(AsItems(order), field->merge_key));
  ARCSIM_TRY(CheckPatchFollowsOrder(*field, changes, order, ordered));
  if (!target.contains(name) && changes.is_null()) return {};

  Json& list = target[name];
  ARCSIM_ASSIGN(const auto before, Identities(AsItems(list), field->merge_key));
  Ranking previous(before);
  if (list.is_null()) {
    list = changes;
    DropDirectives(list);
  } else if (changes.is_array()) {
    ARCSIM_ASSIGN(previous, MergeList(*field, list.MutableItems(), AsItems(changes)));
  }
  return Reorder(list.MutableItems(), field->merge_key, Ranking(ordered), previous);
}

Status RetainKeys(Json& target, const Json& patch) {
  const Json& retained = At(patch, kRetainKeys);
  const Strings listed = ToStrings(retained);
  const std::set<std::string> names(listed.begin(), listed.end());
  const bool covers_patch = std::ranges::all_of(AsEntries(patch), [&](const auto& entry) {
    return entry.second.is_null() || entry.first.starts_with('$') || names.contains(entry.first);
  });
  if (!retained.is_array() || !covers_patch) {
    return kube::BadRequest("invalid patch format of retainKeys");
  }
  target.MutableEntries().EraseIf([&](const auto& entry) { return !names.contains(entry.first); });
  return {};
}

Status DeleteFromList(Json& target, const std::string& name, const Json& unwanted) {
  if (unwanted.is_null()) target.erase(name);
  if (!At(target, name).is_array() || !unwanted.is_array()) return {};
  auto& items = target[name].MutableItems();
  ARCSIM_TRY(CheckItemsAlike(items, AsItems(unwanted)));
  const Ranking deleted(AsItems(unwanted));
  std::erase_if(items, [&](const Json& item) { return deleted.Find(item).has_value(); });
  return {};
}

Status MergeField(const Type& type, Json& target, const std::string& name, const Json& patch) {
  const bool merges = patch.is_structured() && At(target, name).type() == patch.type();
  if (!merges) {
    if (patch.is_null() || HasDirective(patch)) {
      target.erase(name);
      return {};
    }
    Json& value = target[name] = patch;
    kube::DropNullFields(value);
    DropDirectives(value);
    return {};
  }
  ARCSIM_ASSIGN(const Field* field, FindPatchedField(type, name));
  Json& value = target[name];
  if (patch.is_array()) {
    return MergeList(*field, value.MutableItems(), AsItems(patch)).status();
  }
  if (!field->patch_replace) return MergeObject(*field->type, value, patch);
  value = patch;
  return {};
}

Status MergeObject(const Type& type, Json& target, const Json& patch) {
  if (HasDirective(patch)) {
    const std::string& directive = Text(patch, kPatchDirective);
    if (directive != "replace" && directive != "delete") return UnknownDirective(patch);
    target = directive == "replace" ? patch : Json::object();
    target.erase(kPatchDirective);
    return {};
  }
  if (!target.is_object()) target = Json::object();
  if (patch.contains(kRetainKeys)) ARCSIM_TRY(RetainKeys(target, patch));

  std::set<std::string, std::less<>> done = {std::string(kRetainKeys)};
  for (const auto& [key, value] : AsEntries(patch)) {
    if (!key.starts_with(kSetElementOrder)) continue;
    ARCSIM_ASSIGN(const std::string name, ListNamedBy(key, kSetElementOrder));
    ARCSIM_TRY(MergeInOrder(type, target, patch, name, value));
    done.insert({key, name});
  }
  for (const auto& [key, value] : AsEntries(patch)) {
    if (key.starts_with(kDeleteFromPrimitiveList)) {
      ARCSIM_ASSIGN(const std::string name, ListNamedBy(key, kDeleteFromPrimitiveList));
      ARCSIM_TRY(DeleteFromList(target, name, value));
    } else if (!done.contains(key)) {
      ARCSIM_TRY(MergeField(type, target, key, value));
    }
  }
  return {};
}

}  // namespace

Status ApplyStrategicPatch(const Type& type, Json& target, const Json& patch) {
  if (!patch.is_object() && !patch.is_null()) {
    return kube::BadRequest(
        fmt::format("json: cannot unmarshal {} into Go value of type map[string]interface {{}}",
                    kube::JsonKindName(patch)));
  }
  Status merged = MergeObject(type, target, patch);
  return merged.ok() || merged.code() != 0 ? merged : Status(500, "", merged.message());
}

}  // namespace arcsim::types
