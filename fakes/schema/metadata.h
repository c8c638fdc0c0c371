#pragma once

#include <string_view>

#include "core/kube/names.h"
#include "fakes/schema/field.h"

namespace arcsim::schema {

// What a kind asks of its objects' metadata.
struct MetadataRules {
  TextRule name = kube::CheckDnsSubdomain;
  // A finalizer must be Kubernetes' own or have a domain.
  bool qualified_finalizers = true;
  // The checks that an update goes through again after those that all kinds share. A real server
  // reports an error once for each time that it meets it.
  bool repeats_update_checks = true;
  int create_check_repeats = 0;
};

// For a kind whose own validation ignores metadata.
inline constexpr MetadataRules kBareMetadata{
    .name = kube::CheckPathSegment, .qualified_finalizers = false, .repeats_update_checks = false};

void CheckNewMetadata(Field metadata, const MetadataRules& rules, bool namespaced);
void CheckUpdatedMetadata(Field metadata, const Json& before, const MetadataRules& rules,
                          bool namespaced);

// Whether the finalizer is neither Kubernetes' own nor has a domain.
bool IsUnqualifiedFinalizer(std::string_view name);
void CheckQualifiedFinalizer(Field finalizer);

}  // namespace arcsim::schema
