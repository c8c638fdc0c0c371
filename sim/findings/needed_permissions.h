#pragma once

#include <vector>

#include "sim/findings/snapshot.h"

namespace arcsim::sim {

// The requests that every release's controller makes for this scale set, and that the roles and
// bindings in a dump do not allow. With a `kind`, only those made to reconcile an object of that
// kind. It is empty for a trace, which shows the refusals themselves, and for a dump without RBAC.
std::vector<event::ApiRequest> RequestsNotAllowed(const Snapshot& snapshot,
                                                  const kube::Object& scale_set,
                                                  std::string_view kind = "");

// Whether the dump has all the roles and bindings that could apply in this namespace.
bool ListsRbac(const Coverage& coverage, const std::string& ns);

}  // namespace arcsim::sim
