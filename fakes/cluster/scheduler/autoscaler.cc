#include "fakes/cluster/scheduler/autoscaler.h"

#include <limits>

#include <fmt/format.h>

namespace arcsim::cluster {
namespace {

// Pods that come this close together are planned for together.
constexpr Duration kScanDelay = 1s;
constexpr Duration kUnneededTime = 10min;
constexpr Duration kUnreadyTime = 20min;

// Its one node never fills, so it grows only to replace that node.
NodeGroup RoomForEverything() { return {.name = "node", .max = std::numeric_limits<int>::max()}; }

kube::Object NodeOf(const NodeGroup& group, int number) {
  const std::string name = fmt::format("{}-{}", group.name, number);
  Json labels = {{"kubernetes.io/os", "linux"},
                 {"kubernetes.io/arch", "amd64"},
                 {"kubernetes.io/hostname", name}};
  for (const auto& [key, value] : group.labels) labels[key] = value;
  // These two are always listed, since kubectl divides by them.
  Json room = {{"cpu", group.cpu.empty() ? "1T" : group.cpu},
               {"memory", group.memory.empty() ? "1Pi" : group.memory}};
  if (group.pods) room["pods"] = std::to_string(*group.pods);
  return kube::Object(Share({{"metadata", {{"name", name}, {"labels", labels}}},
                             {"spec", {{"taints", group.taints}}},
                             {"status", {{"capacity", room}, {"allocatable", room}}}}));
}

// Puts up to `count` pods in `room`, and returns how many are left over.
std::size_t Fill(Room& room, const Demand& demand, std::size_t count) {
  if (!room.Fits(demand)) return count;
  for (; count > 0 && room.Lacking(demand.requests).empty(); --count) room.Take(demand.requests);
  return count;
}

}  // namespace

Autoscaler::Autoscaler(ControlPlane& plane, Scheduler& scheduler, const Options& options, Boot boot)
    : clock_(plane.clock()),
      scheduler_(scheduler),
      actor_(plane.ActAs({"system:serviceaccount:kube-system:cluster-autoscaler",
                          "cluster-autoscaler", "cluster-autoscaler"})),
      provision_(options.timings.node_provision),
      random_(plane.ForkRandom()),
      boot_(std::move(boot)),
      tasks_(clock_) {
  for (const NodeGroup& spec : options.nodes) groups_.push_back({spec});
  if (groups_.empty()) groups_.push_back({RoomForEverything()});
  for (Group& group : groups_) {
    while (group.size < group.spec.min) boot_(Enrol(group));
  }
  scheduler.OnUnschedulable([this] { ScanSoon(); });
  scheduler.OnRoomChange(std::bind_front(&Autoscaler::ObserveRoom, this));
  plane.caches().Of(kube::kNodes).OnChange([this](const kube::Change& change) {
    if (!change.before) upcoming_.erase(change.after->name());
    if (!change.after) Dismiss(change.before->name());
    ScanSoon();
  });
}

kube::Object Autoscaler::Enrol(Group& group) {
  while (true) {
    kube::Object node = NodeOf(group.spec, ++group.named);
    if (members_.try_emplace(node.name(), Member{&group}).second) {
      ++group.size;
      return node;
    }
  }
}

void Autoscaler::Dismiss(const std::string& name) {
  if (const auto member = members_.extract(name)) --member.mapped().group->size;
}

void Autoscaler::Order(Group& group) {
  const kube::Object node = Enrol(group);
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
    while (group.size < group.spec.min) Order(group);
  }
  if (scheduler_.backlogs().empty()) return;
  std::vector<Room> planned;
  planned.reserve(upcoming_.size());
  for (const auto& [name, node] : upcoming_) planned.emplace_back(node);
  for (const auto& [shape, backlog] : scheduler_.backlogs()) Accommodate(backlog, planned);
}

void Autoscaler::Accommodate(const Scheduler::Backlog& backlog, std::vector<Room>& planned) {
  std::size_t left = backlog.pods.size();
  for (Room& room : planned) left = Fill(room, backlog.demand, left);
  for (Group& group : groups_) {
    const int before = group.size;
    while (left > 0 && group.size < group.spec.max) {
      Room room(NodeOf(group.spec, group.named + 1));
      if (!room.Fits(backlog.demand)) break;
      left = Fill(room, backlog.demand, left);
      planned.push_back(std::move(room));
      Order(group);
    }
    if (group.size == before) continue;
    actor_.Note(
        backlog.pods.rbegin()->second,
        {"TriggeredScaleUp", fmt::format("pod triggered scale-up: [{{{} {}->{} (max: {})}}]",
                                         group.spec.name, before, group.size, group.spec.max)});
  }
}

void Autoscaler::ObserveRoom(const Room& room) {
  const auto found = members_.find(room.node().name());
  if (found == members_.end()) return;
  Member& member = found->second;
  if (member.group->spec.min == member.group->spec.max) return;

  using enum Member::Use;
  const bool lost = !ConditionHolds(room.node().status(), "Ready");
  const Member::Use use = lost ? kLost : (room.empty() ? kEmpty : kNeeded);
  if (std::exchange(member.use, use) == use) return;
  member.removal.Cancel();
  if (use == kNeeded) return;
  member.removal = clock_.After(lost ? kUnreadyTime : kUnneededTime,
                                [this, node = room.node()] { tasks_.Spawn(Remove(node)); });
}

Task<> Autoscaler::Remove(kube::Object node) {
  const auto found = members_.find(node.name());
  if (found == members_.end()) co_return;
  const Member& member = found->second;
  const bool spare =
      member.use == Member::Use::kEmpty && member.group->size > member.group->spec.min;
  if (!spare && member.use != Member::Use::kLost) co_return;
  Dismiss(node.name());
  co_await actor_.DeleteForSure(kube::kNodes, node);
  actor_.Note(node, {"ScaleDown", "node removed by cluster autoscaler"});
}

}  // namespace arcsim::cluster
