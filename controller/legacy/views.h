#pragma once

#include <cstdint>
#include <optional>

#include "controller/names/kinds.h"
#include "core/kube/object.h"

namespace arcsim::legacy {

// A RunnerDeployment, a RunnerReplicaSet or a Runner, with accessors for what they have in common.
class View : public kube::Object {
 public:
  explicit View(kube::Object object) : kube::Object(std::move(object)) {}

  // The spec of the Runner itself, or of those that are made from its template.
  const Json& runner_spec() const {
    return kind() == names::kLegacyRunners.kind ? spec() : At(spec(), "template", "spec");
  }
  Strings runner_labels() const { return ToStrings(At(runner_spec(), "labels")); }
  // Nothing if it is not set.
  std::optional<std::int64_t> replicas() const {
    return Has(spec(), "replicas") ? std::optional(Int(spec(), "replicas")) : std::nullopt;
  }
};

}  // namespace arcsim::legacy
