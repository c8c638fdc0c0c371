#include "fakes/cluster/scheduler/node_filter.h"

namespace arcsim::cluster {

NodeFilter::NodeFilter(const PodInfo& pod_info, const SchedulerCache& cache) : pod_info_(pod_info) {
  const auto count = [&](const Reservation& other) {
    const auto home = cache.nodes.find(other.node);
    if (rules_ && home != cache.nodes.end()) rules_->Count(other.pod, home->second.node(), 1);
  };
  if (cache.has_pod_rules) {
    rules_.emplace(pod_info, cache.namespaces);
    for (const auto& [name, node_info] : cache.nodes) rules_->AddNode(node_info.node());
    for (const auto& [uid, other] : cache.placed) {
      if (uid != pod_info.pod.uid()) count(other);
    }
  }
  for (const auto& [uid, other] : cache.nominated) {
    if (uid == pod_info.pod.uid() || other.pod.priority() < pod_info.pod.priority()) continue;
    Add(promised_[other.node], other.requests);
    count(other);
  }
}

FitFailure NodeFilter::Check(const NodeInfo& node_info) const {
  std::optional<NodeInfo> with_promises;
  if (const auto promised = promised_.find(node_info.node().name()); promised != promised_.end()) {
    with_promises = node_info;
    with_promises->Take(promised->second);
  }
  FitFailure failure = (with_promises ? *with_promises : node_info).Check(pod_info_);
  return failure.reasons.empty() && rules_ ? rules_->Check(node_info.node()) : failure;
}

void NodeFilter::AddNode(const NodeInfo& node_info) {
  if (rules_) rules_->AddNode(node_info.node());
}

void NodeFilter::AddPod(NodeInfo& node_info, const Pod& pod, const Amounts& requests) {
  node_info.Take(requests);
  if (rules_) rules_->Count(pod, node_info.node(), 1);
}

void NodeFilter::RemovePod(NodeInfo& node_info, const Pod& pod, const Amounts& requests) {
  node_info.Free(requests);
  if (rules_) rules_->Count(pod, node_info.node(), -1);
}

}  // namespace arcsim::cluster
