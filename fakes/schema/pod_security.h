#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::schema {

// A level of the Pod Security Standards, as of one Kubernetes release.
struct SecurityPolicy {
  enum class Level { kPrivileged, kBaseline, kRestricted };

  // Such as "baseline:latest".
  std::string ToString() const;
  bool operator==(const SecurityPolicy&) const = default;

  Level level = Level::kPrivileged;
  std::optional<int> minor_version;  // The latest if there is none.
};

// What a namespace's labels set for `mode`: "enforce", "warn" or "audit". As on a real server,
// warnings follow the enforced level when no label sets them.
SecurityPolicy NamespacePolicy(const Json& namespace_labels, std::string_view mode);

struct SecurityViolations {
  bool empty() const { return reasons.empty(); }

  std::string reasons;  // "privileged, hostPath volumes"
  std::string details;  // What follows `violates PodSecurity "baseline:latest": `.
};

// `pod` is a Pod or a pod template.
SecurityViolations CheckPodSecurity(const SecurityPolicy& policy, const Json& pod);

}  // namespace arcsim::schema
