#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/text_index.h"
#include "fakes/apiserver/kinds/kind.h"
#include "fakes/apiserver/storage/store.h"

namespace arcsim::apiserver {

// The kinds that are served now.
class Catalog {
 public:
  explicit Catalog(Store& store);

  // Null if it is not served.
  SharedKind Find(std::string_view group, std::string_view version, std::string_view plural) const;
  SharedKind Find(const kube::Resource& resource) const {
    return Find(resource.group, resource.version, resource.plural);
  }
  bool IsBuiltinGroup(std::string_view group) const;
  // Built-in kinds and then custom ones, each with its preferred version first.
  std::vector<SharedKind> All() const;

  // Replaces the served versions of one CRD.
  void SetCustom(const std::string& crd_name, std::vector<SharedKind> versions);

 private:
  std::vector<SharedKind> builtin_;
  std::map<std::string, std::vector<SharedKind>> custom_;
  std::unordered_multimap<std::string, SharedKind, TextHash, std::equal_to<>> by_plural_;
};

// Kubernetes' order of preference: v2, v1, v2beta1, v1beta2, v1alpha1, and then other names.
bool IsPreferredVersion(std::string_view a, std::string_view b);

}  // namespace arcsim::apiserver
