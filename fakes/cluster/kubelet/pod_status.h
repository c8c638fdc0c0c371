#pragma once

#include <list>
#include <optional>
#include <string>

#include "fakes/cluster/kubelet/container.h"

namespace arcsim::cluster {

// Why the kubelet failed a pod.
struct PodFailure {
  std::string reason;
  std::string message;
  // It was refused or evicted: nothing is said of its containers.
  bool abrupt = false;
};

// How far a pod has come on its node.
struct PodProgress {
  Time arrived;
  // Init containers first, in order.
  std::list<Container> containers;
  std::optional<PodFailure> failure;
  // Everything has stopped. Only then does the phase become Succeeded or Failed.
  bool finished = false;
};

// The pod's status, with the fields that the kubelet owns brought up to date.
Json PodStatus(const Sandbox& sandbox, const PodProgress& progress);

}  // namespace arcsim::cluster
