#pragma once

#include <string>
#include <vector>

#include "core/kube/object.h"

// The legacy chart's RBAC objects and admission webhooks. Their names start with `name`.
namespace arcsim::charts {

// The roles, with bindings to `account` for those that the controller's pod uses.
std::vector<Json> LegacyRoles(const std::string& name, const kube::Key& account,
                              bool metrics_proxy);

// The mutating and the validating configuration, which call the controller through `service`.
std::vector<Json> LegacyWebhooks(const std::string& name, const kube::Key& service);

}  // namespace arcsim::charts
