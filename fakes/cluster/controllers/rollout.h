#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/kube/object.h"

// The arithmetic of a Deployment: how large its ReplicaSets should be next, and what its status is.
namespace arcsim::cluster {

inline constexpr std::string_view kRevisionAnnotation = "deployment.kubernetes.io/revision";
inline constexpr std::string_view kTemplateHashLabel = "pod-template-hash";

class ReplicaSet : public kube::Object {
 public:
  explicit ReplicaSet(Object object) : Object(std::move(object)) {}

  std::int64_t wanted() const { return Int(spec(), "replicas"); }
  std::int64_t existing() const { return Int(status(), "replicas"); }
  std::int64_t available() const { return Int(status(), "availableReplicas"); }
  std::int64_t revision() const;
};

struct Resize {
  ReplicaSet set;
  std::int64_t replicas = 0;
};

struct Rollout {
  Rollout(kube::Object deployment, const std::vector<kube::Object>& sets);

  std::int64_t replicas() const { return Int(deployment.spec(), "replicas"); }
  bool paused() const { return Flag(deployment.spec(), "paused"); }
  bool recreates() const { return Text(deployment.spec(), "strategy", "type") == "Recreate"; }
  std::int64_t MaxSurge() const;
  std::int64_t MaxUnavailable() const;
  // The revision that the current template has or will get.
  std::int64_t Revision() const;

  // How large the current set may be now, whether or not it exists yet.
  std::int64_t CurrentSize() const;
  // The old sets that may shrink now.
  std::vector<Resize> Shrinkable() const;
  // What a paused Deployment does: it follows `replicas`, and no more.
  std::optional<Resize> PausedResize() const;

  // `created` says that the current set has just been made.
  Json NextStatus(Time now, bool created) const;
  // When a rollout with this status will have made no progress for too long, if it is under way.
  std::optional<Time> ProgressDeadline(const Json& status) const;

  kube::Object deployment;
  // The set that has the Deployment's template.
  std::optional<ReplicaSet> current;
  // Oldest revision first.
  std::vector<ReplicaSet> old;
};

}  // namespace arcsim::cluster
