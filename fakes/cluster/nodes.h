#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "fakes/cluster/controllers/node_lifecycle.h"
#include "fakes/cluster/kubelet/kubelet.h"
#include "fakes/cluster/scheduler/autoscaler.h"

namespace arcsim::cluster {

// The part of a cluster that runs pods: the machines with their kubelets, and the autoscaler, the
// scheduler and the node lifecycle controller.
class Nodes {
 public:
  // `plane` and `deps` outlive it.
  Nodes(ControlPlane& plane, KubeletDeps& deps);

  bool Strike(const kube::Key& key, PodFault fault, int exit_code, std::string_view container);
  bool ReclaimNodeOf(const kube::Key& key, const Reclaim& reclaim);
  std::shared_ptr<Latch> ContainerEnd(const kube::Key& key, std::string_view container);
  Response ReadLog(const kube::Object& pod, const Params& query);

 private:
  void Boot(const kube::Object& node);
  void PowerOff(const std::string& node);
  Kubelet* KubeletOf(const kube::Object& pod);
  PodWorker* WorkerOf(const kube::Object& pod);
  Task<> CarryOutReclaim(kube::Object node, Reclaim reclaim);

  ControlPlane& plane_;
  KubeletDeps& deps_;
  kube::Informer& pods_;
  const kube::Informer::Index& pods_by_node_;
  // Those of the machines that are alive, by the node's name.
  std::map<std::string, std::unique_ptr<Kubelet>> kubelets_;
  std::uint32_t booted_ = 0;
  NodeLifecycleController lifecycle_;
  Scheduler scheduler_;
  Autoscaler autoscaler_;
  ComponentClient termination_handler_;
  std::set<std::string> being_reclaimed_;
  TaskGroup reclaims_;
};

}  // namespace arcsim::cluster
