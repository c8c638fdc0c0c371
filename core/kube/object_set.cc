#include "core/kube/object_set.h"

#include <utility>

namespace arcsim::kube {

const Object* ObjectSet::Find(KeyView key) const {
  const auto found = objects_.find(key);
  return found != objects_.end() ? &found->second : nullptr;
}

const ObjectMap& ObjectSet::sorted() const {
  // An empty set is not written to, so that threads can share one.
  static const ObjectMap none;
  if (empty()) return none;
  return sorted_.Read([this](ObjectMap& sorted) {
    for (const auto& [key, object] : objects_) sorted.emplace(object.key(), object);
  });
}

std::optional<Object> ObjectSet::Put(const Object& object) {
  if (ObjectMap* sorted = sorted_.ForChange()) sorted->insert_or_assign(object.key(), object);
  const auto [held, added] = objects_.try_emplace(
      {SharedText(At(object.metadata(), "namespace")), SharedName(object)}, object);
  if (added) return std::nullopt;
  return std::exchange(held->second, object);
}

std::optional<Object> ObjectSet::Remove(KeyView key) {
  const auto found = objects_.find(key);
  if (found == objects_.end()) return std::nullopt;
  if (ObjectMap* sorted = sorted_.ForChange()) sorted->erase(found->second.key());
  return std::move(objects_.extract(found).mapped());
}

}  // namespace arcsim::kube
