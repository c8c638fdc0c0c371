#pragma once

#include <functional>
#include <map>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/kubelet/attachments.h"
#include "fakes/cluster/kubelet/pod_network.h"
#include "fakes/cluster/scheduler/fit.h"

namespace arcsim::cluster {

// What the kubelets of all nodes share. It outlives them.
struct KubeletDeps {
  Clock& clock;
  Trace& trace;
  const Options& options;
  // What programs reach, and what reaches them.
  Transport& outbound;
  PodNetwork& network;
  const kube::Informer& secrets;
  const kube::Informer& config_maps;
  const kube::Informer& csi_drivers;
  std::function<bool(const kube::Object& pod)> rejects;
  std::function<bool(const std::string& image)> fails_pull;
  // It is empty if claims are not bound.
  std::optional<Attachments> attachments;
};

// What the pods of one node share. It outlives them.
struct Machine {
  // A wait drawn from one of the Timings.
  Clock::Sleeper Pause(Delay Timings::* delay) {
    return deps.clock.Sleep((deps.options.timings.*delay).Sample(random));
  }

  KubeletDeps& deps;
  ComponentClient kubelet;
  Random random;
  std::string ip;
  NodeInfo node_info;
  // When the pull of each image ended, or will.
  std::map<std::string, Time> images;
};

// What the containers of one pod share. It outlives them.
struct Sandbox {
  // To be called when there is something new for the pod's status.
  void MarkStatusDirty() {
    dirty = true;
    changed.NotifyAll();
  }
  const std::string& hostname() const {
    return Has(pod.spec(), "hostname") ? Text(pod.spec(), "hostname") : pod.name();
  }

  Machine& machine;
  // The latest version that the kubelet has seen.
  Pod pod;
  Signal changed;
  bool dirty = true;
  // Empty until the volumes are mounted.
  std::string ip;
  // The files of each mounted volume, by relative path.
  std::map<std::string, StringMap> volumes;
};

}  // namespace arcsim::cluster
