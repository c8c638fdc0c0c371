#include "core/kube/merge_patch.h"

#include <algorithm>

namespace arcsim::kube {
namespace {

bool HasNullFields(const Json& value) {
  return std::ranges::any_of(value, [&](const Json& inner) {
    return inner.is_null() ? value.is_object() : HasNullFields(inner);
  });
}

// Whether merging `patch` would plainly change nothing. Leaving `target` alone then keeps it
// shared.
bool IsNoOpPatch(const Json& target, const Json& patch) {
  if (patch.is_string()) return target == patch;
  if (!patch.is_object()) return !patch.is_null() && !patch.is_array() && target.IsSameAs(patch);
  return target.is_object() && std::ranges::all_of(AsEntries(patch), [&](const auto& entry) {
           return IsNoOpPatch(At(target, entry.first), entry.second);
         });
}

}  // namespace

void DropNullFields(Json& value) {
  // Checking first avoids copying a shared value that has no null fields.
  if (!HasNullFields(value)) return;
  if (value.is_object()) {
    value.MutableEntries().EraseIf([](const auto& entry) { return entry.second.is_null(); });
  }
  for (Json& inner : value) DropNullFields(inner);
}

void ApplyMergePatch(Json& target, const Json& patch) {
  if (!target.is_object() || !patch.is_object()) {
    target = patch;
    DropNullFields(target);
    return;
  }
  for (const auto& [key, value] : AsEntries(patch)) {
    if (value.is_null()) {
      target.erase(key);
    } else if (!IsNoOpPatch(At(target, key), value)) {
      ApplyMergePatch(target[key], value);
    }
  }
}

Json MakeMergePatch(const Json& before, const Json& after) {
  Json patch = Json::object();
  for (const auto& [key, old_value] : AsEntries(before)) {
    if (!after.contains(key)) patch[key] = nullptr;
  }
  for (const auto& [key, value] : AsEntries(after)) {
    const Json& old_value = At(before, key);
    if (value == old_value) continue;
    const bool merges = value.is_object() && old_value.is_object();
    patch[key] = merges ? MakeMergePatch(old_value, value) : value;
  }
  return patch;
}

}  // namespace arcsim::kube
