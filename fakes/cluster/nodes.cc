#include "fakes/cluster/nodes.h"

#include <fmt/format.h>

#include "core/runtime/await.h"
#include "fakes/cluster/drain.h"

namespace arcsim::cluster {

Nodes::Nodes(ControlPlane& plane, KubeletDeps& deps)
    : plane_(plane),
      deps_(deps),
      pods_(plane.caches().Of(kube::kPods)),
      pods_by_node_(
          pods_.AddIndex([](const kube::Object& pod) { return Text(pod.spec(), "nodeName"); })),
      lifecycle_(plane, pods_by_node_),
      scheduler_(plane, deps.options.timings.schedule, deps.options.binds_claims),
      autoscaler_(plane, scheduler_, deps.options, std::bind_front(&Nodes::Boot, this)),
      termination_handler_(plane.ClientForController("node-termination-handler")),
      reclaims_(plane.clock()) {
  pods_.OnChange([this](const kube::Change& change) {
    Kubelet* old_kubelet = change.before ? KubeletOf(*change.before) : nullptr;
    Kubelet* new_kubelet = change.after ? KubeletOf(*change.after) : nullptr;
    if (old_kubelet != nullptr && old_kubelet != new_kubelet) old_kubelet->Observe(change);
    if (new_kubelet != nullptr) new_kubelet->Observe(change);
  });
  plane.caches().Of(kube::kNodes).OnChange([this](const kube::Change& change) {
    if (!change.after) PowerOff(change.before->name());
  });
}

void Nodes::Boot(const kube::Object& node) {
  const std::uint32_t number = booted_++;
  const std::string ip =
      fmt::format("10.{}.{}.{}", number / 64000 % 64, number / 250 % 256, 2 + number % 250);
  auto& kubelet = kubelets_[node.name()] = std::make_unique<Kubelet>(plane_, deps_, node, ip);
  for (const auto& [key, pod] : pods_by_node_.Find(node.name())) kubelet->Observe({.after = pod});
}

void Nodes::PowerOff(const std::string& node) {
  if (const auto kubelet = kubelets_.extract(node)) kubelet.mapped()->PowerOff();
}

Kubelet* Nodes::KubeletOf(const kube::Object& pod) {
  const auto found = kubelets_.find(Text(pod.spec(), "nodeName"));
  return found != kubelets_.end() ? found->second.get() : nullptr;
}

PodWorker* Nodes::WorkerOf(const kube::Object& pod) {
  Kubelet* kubelet = KubeletOf(pod);
  return kubelet != nullptr ? kubelet->Find(pod) : nullptr;
}

bool Nodes::Strike(const kube::Key& key, PodFault fault, int exit_code,
                   std::string_view container) {
  const std::optional<kube::Object> found = pods_.Get(key);
  if (!found) return false;
  const Pod pod(*found);
  PodWorker* worker = WorkerOf(pod);
  if (worker == nullptr || !worker->IsLive()) return false;
  switch (fault) {
    case PodFault::kEvict:
      return worker->Evict();
    case PodFault::kCrash:
      return worker->Crash(exit_code, container);
    case PodFault::kOutOfMemory:
      return worker->Crash(Container::kKilled, container, "OOMKilled");
    case PodFault::kHang:
      return worker->Hang();
    case PodFault::kVanish:
      KubeletOf(pod)->Vanish(pod);
      break;
    case PodFault::kLoseNode:
      PowerOff(pod.node());
      lifecycle_.OnHeartbeatsStopped(pod.node());
      break;
  }
  return true;
}

bool Nodes::ReclaimNodeOf(const kube::Key& key, const Reclaim& reclaim) {
  const std::optional<kube::Object> pod = pods_.Get(key);
  if (!pod || KubeletOf(*pod) == nullptr) return false;
  const auto node = plane_.caches().Of(kube::kNodes).Get({.name = Pod(*pod).node()});
  if (!node || !being_reclaimed_.insert(node->name()).second) return false;
  reclaims_.Spawn(CarryOutReclaim(*node, reclaim));
  return true;
}

// The machine goes when the notice is up, whatever became of the requests before that.
Task<> Nodes::CarryOutReclaim(kube::Object node, Reclaim reclaim) {
  Clock& clock = plane_.clock();
  kube::Client& client = termination_handler_.api();
  const Time end = clock.Now() + reclaim.notice;
  // Without a handler, the taint only marks the node, and pods may still be placed on it.
  Json taints = Items(node.spec(), "taints");
  taints.push_back(
      {{"key", kReclaimTaint}, {"effect", reclaim.drains ? "NoSchedule" : "PreferNoSchedule"}});
  std::ignore = co_await client.Patch(kube::kNodes, node.key(), {{"spec", {{"taints", taints}}}});
  if (reclaim.drains) {
    std::ignore = co_await WithTimeout(
        clock, reclaim.notice,
        Drain(client, node.name(), {.force = true, .delete_empty_dir_data = true}));
  }
  co_await clock.SleepUntil(end);
  PowerOff(node.name());
  co_await termination_handler_.DeleteWithRetries(kube::kNodes, node);
  being_reclaimed_.erase(node.name());
}

std::shared_ptr<Latch> Nodes::ContainerEnd(const kube::Key& key, std::string_view container) {
  const std::optional<kube::Object> pod = pods_.Get(key);
  PodWorker* worker = pod ? WorkerOf(*pod) : nullptr;
  return worker != nullptr ? worker->ContainerEnd(container) : nullptr;
}

Response Nodes::ReadLog(const kube::Object& pod, const Params& query) {
  const std::string& node = Text(pod.spec(), "nodeName");
  if (node.empty()) return {.code = 204};
  if (PodWorker* worker = WorkerOf(pod)) return worker->ReadLog(query);
  return kube::ToResponse({500, "", fmt::format("dial tcp {}:10250: i/o timeout", node)});
}

}  // namespace arcsim::cluster
