#include "fakes/cluster/nodes.h"

#include <fmt/format.h>

namespace arcsim::cluster {

Nodes::Nodes(ControlPlane& plane, KubeletDeps& deps)
    : plane_(plane),
      deps_(deps),
      pods_(plane.caches().Of(kube::kPods)),
      pods_by_node_(
          pods_.AddIndex([](const kube::Object& pod) { return Text(pod.spec(), "nodeName"); })),
      lifecycle_(plane, pods_by_node_),
      scheduler_(plane, deps.options.timings.schedule),
      autoscaler_(plane, scheduler_, deps.options, std::bind_front(&Nodes::Boot, this)) {
  pods_.OnChange([this](const kube::Change& change) {
    Kubelet* old_home = change.before ? KubeletOf(*change.before) : nullptr;
    Kubelet* home = change.after ? KubeletOf(*change.after) : nullptr;
    if (old_home != nullptr && old_home != home) old_home->Observe(change);
    if (home != nullptr) home->Observe(change);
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

bool Nodes::Strike(const kube::Key& key, PodFault fault, int exit_code,
                   std::string_view container) {
  const std::optional<kube::Object> found = pods_.Get(key);
  if (!found) return false;
  const Pod pod(*found);
  Kubelet* kubelet = KubeletOf(pod);
  PodWorker* worker = kubelet != nullptr ? kubelet->Find(pod.uid()) : nullptr;
  if (worker == nullptr || !worker->IsLive()) return false;
  switch (fault) {
    case PodFault::kEvict:
      return worker->Evict();
    case PodFault::kCrash:
      return worker->Crash(exit_code, container);
    case PodFault::kHang:
      return worker->Hang();
    case PodFault::kVanish:
      kubelet->Vanish(pod);
      break;
    case PodFault::kLoseNode:
      PowerOff(pod.node());
      lifecycle_.OnHeartbeatsStopped(pod.node());
      break;
  }
  return true;
}

Response Nodes::ReadLog(const kube::Object& pod, const Params& query) {
  const std::string& node = Text(pod.spec(), "nodeName");
  if (node.empty()) return {.code = 204};
  Kubelet* kubelet = KubeletOf(pod);
  if (PodWorker* worker = kubelet != nullptr ? kubelet->Find(pod.uid()) : nullptr) {
    return worker->ReadLog(query);
  }
  return kube::ToResponse({500, "", fmt::format("dial tcp {}:10250: i/o timeout", node)});
}

}  // namespace arcsim::cluster
