#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "core/base/sorted_on_demand.h"
#include "core/kube/key_index.h"
#include "core/kube/object.h"

namespace arcsim::kube {

using ObjectMap = std::map<Key, Object>;

// Objects of one kind, with at most one for each namespace and name.
class ObjectSet {
 public:
  bool empty() const { return objects_.empty(); }
  std::size_t size() const { return objects_.size(); }
  // Null if there is none.
  const Object* Find(KeyView key) const;
  // It is valid until the next change. It may write to a cache, so threads cannot share the set.
  const ObjectMap& sorted() const;

  // Both give the object that was there before.
  std::optional<Object> Put(const Object& object);
  std::optional<Object> Remove(KeyView key);

 private:
  struct SharedKey {
    operator KeyView() const { return {ns, name}; }

    SharedText ns;
    SharedText name;
  };

  KeyIndex<Object, SharedKey> objects_;
  mutable SortedOnDemand<ObjectMap> sorted_;
};

}  // namespace arcsim::kube
