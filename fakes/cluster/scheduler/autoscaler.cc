#include "fakes/cluster/scheduler/autoscaler.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include <fmt/format.h>

#include "fakes/apiserver/kinds/kind.h"
#include "fakes/cluster/drain.h"
#include "fakes/cluster/scheduler/consolidation.h"

namespace arcsim::cluster {
namespace {

// Pods that come this close together are planned for together.
constexpr Duration kScanDelay = 1s;
constexpr Duration kUnneededTime = 10min;
constexpr Duration kUnreadyTime = 20min;
// How soon a node that could not be removed is looked at again, and how long a drain may take.
constexpr Duration kRemovalRetry = 1min;
constexpr Duration kLongestDrain = 10min;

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
  for (const auto& [resource, amount] : group.resources) capacity[resource] = amount;
  return kube::Object(Share({{"metadata", {{"name", name}, {"labels", labels}}},
                             {"spec", {{"taints", group.taints}}},
                             {"status", {{"capacity", capacity}, {"allocatable", capacity}}}}));
}

// Puts up to `count` pods on the node, and returns how many are left over.
std::size_t Fill(NodeFilter& filter, NodeInfo& node_info, const PodInfo& pod_info,
                 std::size_t count) {
  for (; count > 0 && filter.Fits(node_info); --count) {
    filter.AddPod(node_info, pod_info.pod, pod_info.requests);
  }
  return count;
}

}  // namespace

Autoscaler::Autoscaler(ControlPlane& plane, Scheduler& scheduler, const Options& options, Boot boot)
    : clock_(plane.clock()),
      scheduler_(scheduler),
      budgets_(plane.caches().Of(apiserver::kDisruptionBudgets)),
      client_(plane.ClientFor({"system:serviceaccount:kube-system:cluster-autoscaler",
                               "cluster-autoscaler", "cluster-autoscaler"})),
      provision_(options.timings.node_provision),
      random_(plane.ForkRandom()),
      boot_(std::move(boot)),
      tasks_(clock_) {
  for (const NodeGroup& spec : options.nodes) groups_.push_back({spec});
  if (groups_.empty()) groups_.push_back({.spec = UnlimitedNodeGroup(), .only_replaces = true});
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
  // Pods that have preempted others have their room already.
  for (const auto& [uid, nominee] : scheduler_.cache().nominated) {
    left -= std::ranges::count_if(backlog.pods,
                                  [&](const auto& entry) { return entry.second.uid() == uid; });
  }
  NodeFilter filter(backlog.pod_info, scheduler_.cache());
  for (const NodeInfo& node_info : planned) filter.AddNode(node_info);
  for (NodeInfo& node_info : planned) left = Fill(filter, node_info, backlog.pod_info, left);
  for (Group& group : groups_) {
    const int before = group.size;
    while (left > 0 && group.size < group.spec.max) {
      const auto would_do = [&](const NodeInfo& other) { return other.Fits(backlog.pod_info); };
      if (group.only_replaces &&
          (std::ranges::any_of(planned, would_do) ||
           std::ranges::any_of(scheduler_.cache().nodes | std::views::values, would_do))) {
        break;
      }
      NodeInfo node_info(NodeOf(group.spec, group.named + 1));
      if (!filter.Fits(node_info)) break;
      filter.AddNode(node_info);
      left = Fill(filter, node_info, backlog.pod_info, left);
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
  const std::optional<Duration>& consolidate_after = member.group->spec.consolidate_after;
  Member::Use use = consolidate_after && IsUnderused(node_info) ? kUnderused : kNeeded;
  if (node_info.empty()) use = kEmpty;
  if (IsProtectedNode(node_info.node())) use = kNeeded;
  if (lost) use = kLost;
  if (std::exchange(member.use, use) == use) return;
  member.removal.Cancel();
  if (use == kNeeded) return;
  RemoveAfter(found->first, lost ? kUnreadyTime : consolidate_after.value_or(kUnneededTime));
}

void Autoscaler::RemoveAfter(const std::string& name, Duration delay) {
  members_.at(name).removal = clock_.After(delay, [this, name] { tasks_.Spawn(Remove(name)); });
}

Task<> Autoscaler::Remove(std::string name) {
  using enum Member::Use;
  if (!members_.contains(name) || !scheduler_.cache().nodes.contains(name)) co_return;
  const kube::Object node = scheduler_.cache().nodes.at(name).node();
  const Member::Use use = members_.at(name).use;
  const Group& group = *members_.at(name).group;
  if (use == kNeeded || (use == kEmpty && group.size <= group.spec.min)) co_return;
  if (use == kUnderused &&
      (group.size <= group.spec.min || draining_ || !CanConsolidate(scheduler_, node, budgets_))) {
    co_return RemoveAfter(name, kRemovalRetry);
  }
  RemoveMember(name);
  if (use == kUnderused) {
    draining_ = true;
    // Whatever has not gone when the time is up goes with the machine.
    std::ignore =
        co_await Drain(client_.api(), name,
                       {.force = true, .delete_empty_dir_data = true, .timeout = kLongestDrain});
    draining_ = false;
  }
  co_await client_.DeleteWithRetries(kube::kNodes, node);
  client_.RecordNormal(node, {"ScaleDown", "node removed by cluster autoscaler"});
}

}  // namespace arcsim::cluster
