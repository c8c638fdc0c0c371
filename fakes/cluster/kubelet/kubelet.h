#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/kube/key_index.h"
#include "fakes/cluster/kubelet/pod_worker.h"

namespace arcsim::cluster {

// The agent of one node: it registers the Node and runs the pods that are bound to it.
class Kubelet {
 public:
  Kubelet(ControlPlane& plane, KubeletDeps& deps, const kube::Object& node, std::string ip);

  // For each change of a pod on this node.
  void Observe(const kube::Change& change);
  // The worker of the pod with this one's UID, or null.
  PodWorker* Find(const kube::Object& pod);

  // Ends the pod's containers and removes it from the API, with no last status.
  void Vanish(const Pod& pod);
  // Ends every container, and tells the API nothing.
  void PowerOff();

 private:
  Task<> Register();
  Task<> Erase(Pod pod);
  Task<> RemoveWorkerOnceStopped(SharedText uid);

  Machine machine_;
  // By the pod's UID.
  std::map<SharedText, std::unique_ptr<PodWorker>> workers_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
