#include "sim/commands/diagnose/recovered_nodes.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "core/kube/quantity.h"
#include "fakes/cluster/scheduler/fit.h"
#include "sim/dump/arc_objects.h"

namespace arcsim::diagnose {
namespace {

struct Resources {
  kube::Quantity cpu;
  kube::Quantity memory;
};

void AddSelectedLabels(const Json& part, std::set<std::string>& labels) {
  for (const auto& [key, value] : Entries(part, "nodeSelector")) labels.emplace(key);
  if (Has(part, "operator") && Has(part, "key")) labels.insert(Text(part, "key"));
  // Every node gets a host name of its own.
  if (const std::string& key = Text(part, "topologyKey"); key != "kubernetes.io/hostname")
    labels.insert(key);
  for (const Json& inner : part) AddSelectedLabels(inner, labels);
}

std::map<std::string, Resources> RequestsOfOtherPods(const dump::ClusterDump& dump) {
  std::map<std::string, Resources> by_node;
  for (const auto& [key, pod] : dump.Of(kube::kPods)) {
    if (dump::BelongsToArc(pod) || IsOneOf(Text(pod.status(), "phase"), {"Succeeded", "Failed"}))
      continue;
    Resources& taken = by_node[Text(pod.spec(), "nodeName")];
    for (const Json& container : Items(pod.spec(), "containers")) {
      taken.cpu += kube::Quantity::Of(At(container, "resources", "requests", "cpu"));
      taken.memory += kube::Quantity::Of(At(container, "resources", "requests", "memory"));
    }
  }
  return by_node;
}

// A group for nodes like this one. The caller sets its count, CPU and memory.
cluster::NodeGroup GroupOf(const kube::Object& node, const std::set<std::string>& selected) {
  cluster::NodeGroup group{.min = 0, .max = 0};
  for (const auto& [key, value] : ToStringMap(node.labels())) {
    if (selected.contains(key)) group.labels[key] = value;
  }
  for (const Json& taint : Items(node.spec(), "taints")) {
    group.taints.push_back({{"key", Text(taint, "key")},
                            {"value", Text(taint, "value")},
                            {"effect", Text(taint, "effect")}});
  }
  for (const auto& [name, amount] : Entries(node.status(), "allocatable")) {
    const kube::Quantity quantity = kube::Quantity::Of(amount);
    if (name == "pods")
      group.pods = static_cast<int>(std::min<std::int64_t>(quantity.Value(), 1'000'000));
    if (cluster::IsZeroUnlessStated(name) && !quantity.IsZero())
      group.resources[std::string(name)] = quantity.ToString();
  }
  return group;
}

}  // namespace

std::vector<cluster::NodeGroup> RecoverNodeGroups(const dump::ClusterDump& dump) {
  std::set<std::string> selected = {"kubernetes.io/os", "kubernetes.io/arch"};
  for (const kube::Resource* kind : {&names::kScaleSets, &kube::kDeployments, &kube::kPods}) {
    for (const auto& [key, object] : dump.Of(*kind)) {
      if (kind == &names::kScaleSets || dump::IsController(object))
        AddSelectedLabels(object.spec(), selected);
    }
  }
  std::map<std::string, Resources> taken = RequestsOfOtherPods(dump);
  std::map<std::string, std::pair<cluster::NodeGroup, Resources>> groups;
  for (const auto& [key, node] : dump.Of(kube::kNodes)) {
    const cluster::NodeGroup like = GroupOf(node, selected);
    const Json& allocatable = At(node.status(), "allocatable");
    const Json group_key =
        Json::array({like.labels, like.taints, like.resources, At(allocatable, "cpu")});
    auto& [group, room] = groups.try_emplace(Dump(group_key), like, Resources()).first->second;
    group.max = ++group.min;
    room.cpu = std::max(room.cpu, kube::Quantity::Of(At(allocatable, "cpu")) - taken[key.name].cpu);
    room.memory = std::max(room.memory,
                           kube::Quantity::Of(At(allocatable, "memory")) - taken[key.name].memory);
    if (Has(allocatable, "cpu")) group.cpu = room.cpu.ToString();
    if (Has(allocatable, "memory")) group.memory = room.memory.ToString();
  }
  std::vector<cluster::NodeGroup> nodes;
  for (const auto& [group_key, group] : groups) {
    nodes.push_back(group.first);
    nodes.back().name = fmt::format("group-{}", nodes.size());
  }
  return nodes;
}

}  // namespace arcsim::diagnose
