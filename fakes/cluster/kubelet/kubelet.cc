#include "fakes/cluster/kubelet/kubelet.h"

#include "core/base/input_error.h"

namespace arcsim::cluster {
namespace {

Json HealthyConditions(Time now) {
  Json conditions;
  for (const Condition& condition : std::initializer_list<Condition>{
           {"MemoryPressure", "False", "KubeletHasSufficientMemory",
            "kubelet has sufficient memory available"},
           {"DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"},
           {"PIDPressure", "False", "KubeletHasSufficientPID",
            "kubelet has sufficient PID available"},
           {"Ready", "True", "KubeletReady", "kubelet is posting ready status"}}) {
    SetCondition(conditions, condition, now)["lastHeartbeatTime"] = FormatTime(now);
  }
  return conditions;
}

}  // namespace

Kubelet::Kubelet(ControlPlane& plane, KubeletDeps& deps, const kube::Object& node, std::string ip)
    : machine_{.deps = deps,
               .kubelet = plane.ClientFor(
                   {"system:node:" + node.name(), "kubelet", "kubelet", node.name()}),
               .random = plane.ForkRandom(),
               .ip = std::move(ip),
               .node_info = NodeInfo(node)},
      tasks_(deps.clock) {
  tasks_.Spawn(Register());
}

Task<> Kubelet::Register() {
  const kube::Object& pattern = machine_.node_info.node();
  Json node = pattern.json();
  Json& status = node["status"];
  status["conditions"] = HealthyConditions(machine_.deps.clock.Now());
  status["addresses"] = Json::array({{{"type", "InternalIP"}, {"address", machine_.ip}},
                                     {{"type", "Hostname"}, {"address", pattern.name()}}});
  status["nodeInfo"] = {{"kubeletVersion", "v1.34.3"},
                        {"operatingSystem", pattern.label("kubernetes.io/os")},
                        {"architecture", pattern.label("kubernetes.io/arch")}};
  while (true) {
    const Status created = (co_await machine_.kubelet.api().Create(kube::kNodes, node)).status();
    if (created.Ignoring(kube::kAlreadyExists).ok()) co_return;
    if (created.Is(kube::kInvalid) || created.Is(kube::kBadRequest)) {
      throw InputError("a node group is not valid: " + created.message());
    }
    co_await machine_.deps.clock.Sleep(kRetryPeriod);
  }
}

void Kubelet::Observe(const kube::Change& change) {
  if (change.before && (!change.after || change.after->uid() != change.before->uid())) {
    if (PodWorker* worker = Find(*change.before)) {
      worker->Abandon();
      tasks_.Spawn(RemoveWorkerOnceStopped(kube::SharedUid(*change.before)));
    }
  }
  if (!change.after) return;
  const Pod pod(*change.after);
  if (PodWorker* worker = Find(pod)) {
    worker->Update(pod);
  } else if (!pod.IsFinished() && pod.node() == machine_.node_info.node().name()) {
    workers_.emplace(kube::SharedUid(pod), std::make_unique<PodWorker>(machine_, pod));
  }
}

Task<> Kubelet::RemoveWorkerOnceStopped(SharedText uid) {
  co_await workers_.at(uid)->ContainersStopped();
  workers_.erase(uid);
}

PodWorker* Kubelet::Find(const kube::Object& pod) {
  const auto found = workers_.find(kube::SharedUid(pod));
  return found != workers_.end() ? found->second.get() : nullptr;
}

void Kubelet::Vanish(const Pod& pod) {
  workers_.at(kube::SharedUid(pod))->Destroy();
  tasks_.Spawn(Erase(pod));
}

Task<> Kubelet::Erase(Pod pod) {
  co_await machine_.kubelet.DeleteWithRetries(kube::kPods, pod, {{"gracePeriodSeconds", 0}});
  if (AsItems(pod.finalizers()).empty()) co_return;
  // This fails if the pod has gone already.
  std::ignore = co_await machine_.kubelet.api().Patch(
      kube::kPods, pod.key(), {{"metadata", {{"uid", pod.uid()}, {"finalizers", nullptr}}}});
}

void Kubelet::PowerOff() {
  tasks_.CancelAll();
  for (const auto& [uid, worker] : workers_) worker->Destroy();
}

}  // namespace arcsim::cluster
