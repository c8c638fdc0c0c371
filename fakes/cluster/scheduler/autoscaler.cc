#include "fakes/cluster/scheduler/autoscaler.h"

#include <limits>

#include <fmt/format.h>

namespace arcsim::cluster {
namespace {

// Pods that come this close together are planned for together.
constexpr Duration kScanDelay = 1s;
constexpr Duration kUnneededTime = 10min;
constexpr Duration kUnreadyTime = 20min;

// The default group. Its one node has no limits, so the group grows only to replace that node.
NodeGroup UnlimitedNodeGroup() { return {.name = "node", .max = std::numeric_limits<int>::max()}; }

kube::Object NodeOf(const NodeGroup& group, int number) {
  const std::string name = fmt::format("{}-{}", group.name, number);
  Json labels = {{"kubernetes.io/os", "linux"},
                 {"kubernetes.io/arch", "amd64"},
                 {"kubernetes.io/hostname", name}};
  for (const auto& [key, value] : group.labels) labels[key] = value;
  // These two are always listed, since kubectl divides by them.
  Json capacity = {{"cpu", group.cpu.empty() ? "1T" : group.cpu},
                   {"memory", group.memory.empty() ? "1Pi" : group.memory}};
  if (group.pods) capacity["pods"] = std::to_string(*group.pods);
  return kube::Object(Share({{"metadata", {{"name", name}, {"labels", labels}}},
                             {"spec", {{"taints", group.taints}}},
                             {"status", {{"capacity", capacity}, {"allocatable", capacity}}}}));
}

// Puts up to `count` pods on the node, and returns how many are left over.
std::size_t Fill(NodeInfo& node_info, const PodInfo& pod_info, std::size_t count) {
  if (!node_info.Fits(pod_info)) return count;
  for (; count > 0 && node_info.InsufficientResources(pod_info.requests).empty(); --count)
    node_info.Take(pod_info.requests);
  return count;
}

}  // namespace

Autoscaler::Autoscaler(ControlPlane& plane, Scheduler& scheduler, const Options& options, Boot boot)
    : clock_(plane.clock()),
      scheduler_(scheduler),
      client_(plane.ClientFor({"system:serviceaccount:kube-system:cluster-autoscaler",
                               "cluster-autoscaler", "cluster-autoscaler"})),
      provision_(options.timings.node_provision),
      random_(plane.ForkRandom()),
      boot_(std::move(boot)),
      tasks_(clock_) {
  for (const NodeGroup& spec : options.nodes) groups_.push_back({spec});
  if (groups_.empty()) groups_.push_back({UnlimitedNodeGroup()});
  for (Group& group : groups_) {
    while (group.size < group.spec.min) boot_(AddMember(group));
  }
  scheduler.OnUnschedulable([this] { ScanSoon(); });
  scheduler.OnNodeUsageChange(std::bind_front(&Autoscaler::ObserveNodeUsage, this));
  plane.caches().Of(kube::kNodes).OnChange([this](const kube::Change& change) {
    if (!change.before) upcoming_.erase(change.after->name());
    if (!change.after) RemoveMember(change.before->name());
    ScanSoon();
  });
}

kube::Object Autoscaler::AddMember(Group& group) {
  while (true) {
    kube::Object node = NodeOf(group.spec, ++group.named);
    if (members_.try_emplace(node.name(), Member{&group}).second) {
      ++group.size;
      return node;
    }
  }
}

void Autoscaler::RemoveMember(const std::string& name) {
  if (const auto member = members_.extract(name)) --member.mapped().group->size;
}

void Autoscaler::ScaleUp(Group& group) {
  const kube::Object node = AddMember(group);
  upcoming_.emplace(node.name(), node);
  tasks_.Spawn(Provision(node));
}

Task<> Autoscaler::Provision(kube::Object node) {
  co_await clock_.Sleep(provision_.Sample(random_));
  boot_(node);
}

void Autoscaler::ScanSoon() {
  if (!std::exchange(scan_due_, true)) scan_ = clock_.After(kScanDelay, [this] { Scan(); });
}

void Autoscaler::Scan() {
  scan_due_ = false;
  for (Group& group : groups_) {
    while (group.size < group.spec.min) ScaleUp(group);
  }
  if (scheduler_.backlogs().empty()) return;
  std::vector<NodeInfo> planned;
  planned.reserve(upcoming_.size());
  for (const auto& [name, node] : upcoming_) planned.emplace_back(node);
  for (const auto& [equivalence_key, backlog] : scheduler_.backlogs())
    PlanNodesFor(backlog, planned);
}

void Autoscaler::PlanNodesFor(const Scheduler::Backlog& backlog, std::vector<NodeInfo>& planned) {
  std::size_t left = backlog.pods.size();
  for (NodeInfo& node_info : planned) left = Fill(node_info, backlog.pod_info, left);
  for (Group& group : groups_) {
    const int before = group.size;
    while (left > 0 && group.size < group.spec.max) {
      NodeInfo node_info(NodeOf(group.spec, group.named + 1));
      if (!node_info.Fits(backlog.pod_info)) break;
      left = Fill(node_info, backlog.pod_info, left);
      planned.push_back(std::move(node_info));
      ScaleUp(group);
    }
    if (group.size == before) continue;
    client_.RecordNormal(
        backlog.pods.rbegin()->second,
        {"TriggeredScaleUp", fmt::format("pod triggered scale-up: [{{{} {}->{} (max: {})}}]",
                                         group.spec.name, before, group.size, group.spec.max)});
  }
}

void Autoscaler::ObserveNodeUsage(const NodeInfo& node_info) {
  const auto found = members_.find(node_info.node().name());
  if (found == members_.end()) return;
  Member& member = found->second;
  if (member.group->spec.min == member.group->spec.max) return;

  using enum Member::Use;
  const bool lost = !ConditionHolds(node_info.node().status(), "Ready");
  const Member::Use use = lost ? kLost : (node_info.empty() ? kEmpty : kNeeded);
  if (std::exchange(member.use, use) == use) return;
  member.removal.Cancel();
  if (use == kNeeded) return;
  member.removal = clock_.After(lost ? kUnreadyTime : kUnneededTime,
                                [this, node = node_info.node()] { tasks_.Spawn(Remove(node)); });
}

Task<> Autoscaler::Remove(kube::Object node) {
  const auto found = members_.find(node.name());
  if (found == members_.end()) co_return;
  const Member& member = found->second;
  const bool spare =
      member.use == Member::Use::kEmpty && member.group->size > member.group->spec.min;
  if (!spare && member.use != Member::Use::kLost) co_return;
  RemoveMember(node.name());
  co_await client_.DeleteWithRetries(kube::kNodes, node);
  client_.RecordNormal(node, {"ScaleDown", "node removed by cluster autoscaler"});
}

}  // namespace arcsim::cluster
