#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>

#include "core/base/text_index.h"
#include "core/kube/object.h"

namespace arcsim::kube {

// A Key that points to its texts, so that a lookup need not copy them.
struct KeyView {
  KeyView(std::string_view ns, std::string_view name) : ns(ns), name(name) {}
  KeyView(const Key& key) : KeyView(key.ns, key.name) {}
  KeyView(const Object& object) : KeyView(object.ns(), object.name()) {}
  bool operator==(const KeyView&) const = default;

  std::string_view ns;
  std::string_view name;
};

inline SharedText SharedName(const Object& object) {
  return SharedText(At(object.metadata(), "name"));
}
inline SharedText SharedUid(const Object& object) {
  return SharedText(At(object.metadata(), "uid"));
}

struct KeyHash {
  using is_transparent = void;
  std::size_t operator()(KeyView key) const {
    return TextHash()(key.ns) * 31 + TextHash()(key.name);
  }
};

struct KeyEqual {
  using is_transparent = void;
  bool operator()(KeyView a, KeyView b) const { return Same(a.name, b.name) && Same(a.ns, b.ns); }
  // The versions of an object usually share their texts.
  static bool Same(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a.data() == b.data() || CompareText(a, b) == 0);
  }
};

// A hash map by Key, for frequent lookups. Its order is arbitrary, so iterating over it must never
// affect the result of a run.
template <class Value, class Held = Key>
using KeyIndex = std::unordered_map<Held, Value, KeyHash, KeyEqual>;

}  // namespace arcsim::kube
