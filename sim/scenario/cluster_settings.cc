#include "sim/scenario/cluster_settings.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "core/kube/quantity.h"
#include "fakes/addons/addons.h"

namespace arcsim::sim {
namespace {

constexpr int kMostNodes = 10'000;

std::string ReadQuantity(const Node& group, std::string_view key) {
  const std::optional<Node> entry = group.Find(key);
  if (!entry) return "";
  std::string text = entry->json().is_number() ? Brief(entry->json()) : entry->ToText();
  if (!kube::Quantity::Parse(text).ok() || text.starts_with('-')) {
    entry->FailAsNot("a quantity such as 4, 500m or 16Gi");
  }
  return text;
}

double ReadPrice(const Node& node) {
  const std::optional<double> price = ParseDouble(Dump(node.json()));
  if (!price || *price < 0) node.FailAsNot("a number such as 0.34, with no currency or quotes");
  return *price;
}

// As Kubernetes writes a taint, or as kubectl does: "key=value:Effect".
Json ReadTaint(const Node& node) {
  const Strings effects = {"NoSchedule", "PreferNoSchedule", "NoExecute"};
  Json taint;
  if (node.json().is_object()) {
    node.AllowOnly({"key", "value", "effect"});
    taint = {{"key", node.Require("key").ToText()},
             {"effect", node.Require("effect").ToChoice(effects, "effect")}};
    if (const auto value = node.Find("value")) taint["value"] = value->ToText();
    return taint;
  }
  const Strings parts = Split(node.ToText(), ':');
  if (parts.size() != 2 || parts[0].empty() ||
      std::ranges::find(effects, parts[1]) == effects.end()) {
    node.FailAsNot("{key, value, effect} or key=value:Effect, with an effect of " +
                   Join(effects, ", "));
  }
  const Strings pair = Split(parts[0], '=');
  taint = {{"key", pair.front()}, {"effect", parts[1]}};
  if (pair.size() > 1) taint["value"] = pair.back();
  return taint;
}

cluster::NodeGroup ReadNodeGroup(const Node& node, std::size_t index) {
  node.AllowOnly({"name", "cpu", "memory", "pods", "labels", "taints", "count", "min", "max",
                  "resources", "consolidateAfter", "price"});
  cluster::NodeGroup group{.name = node.TextOr("name", fmt::format("group-{}", index + 1)),
                           .cpu = ReadQuantity(node, "cpu"),
                           .memory = ReadQuantity(node, "memory")};
  if (!kube::CheckDnsLabel(group.name).empty()) {
    node.Require("name").FailAsNot("made of lower-case letters, digits and dashes");
  }
  if (const auto pods = node.Find("pods")) group.pods = static_cast<int>(pods->ToInt(0, 1'000'000));
  if (const auto labels = node.Find("labels")) {
    for (const Node& label : labels->Entries())
      group.labels[label.key()] = label.json() == Json("") ? "" : label.ToText();
  }
  if (const auto resources = node.Find("resources")) {
    for (const Node& resource : resources->Entries()) {
      group.resources[resource.key()] = ReadQuantity(*resources, resource.key());
    }
  }
  group.consolidate_after = node.FindDuration("consolidateAfter");
  if (const auto price = node.Find("price")) group.price = ReadPrice(*price);
  if (const auto taints = node.Find("taints")) {
    for (const Node& taint : taints->Items()) group.taints.push_back(ReadTaint(taint));
  }
  if (const auto count = node.Find("count")) {
    node.RequireOneOf({"count", "min", "max"});
    group.min = group.max = static_cast<int>(count->ToInt(0, kMostNodes));
  } else if (node.Find("min") || node.Find("max")) {
    const auto min = node.Find("min");
    group.min = min ? static_cast<int>(min->ToInt(0, kMostNodes)) : 0;
    group.max = static_cast<int>(node.Require("max").ToInt(group.min, kMostNodes));
  }
  if (group.consolidate_after && group.min == group.max) {
    node.Require("consolidateAfter").Fail("only a group whose `min` is below its `max` can shrink");
  }
  return group;
}

Strings ReadChoices(const Node& list, const Strings& choices, std::string_view what) {
  Strings chosen;
  for (const Node& item : list.Items()) chosen.push_back(item.ToChoice(choices, what));
  return chosen;
}

}  // namespace

void ReadCluster(const Node& node, WorldOptions& world) {
  node.AllowOnly({"nodes", "admission", "addons", "defaultStorageClass"});
  if (const auto standard = node.Find("defaultStorageClass")) {
    world.cluster.has_default_storage_class = standard->ToFlag();
  }
  if (const auto nodes = node.Find("nodes")) {
    std::vector<cluster::NodeGroup>& groups = world.cluster.nodes;
    groups.clear();
    for (const Node& item : nodes->Items()) {
      cluster::NodeGroup group = ReadNodeGroup(item, groups.size());
      if (std::ranges::count(groups, group.name, &cluster::NodeGroup::name) > 0) {
        item.Fail("there is already a node group named " + Quote(group.name));
      }
      groups.push_back(std::move(group));
    }
  }
  if (const auto admission = node.Find("admission")) {
    world.api_server.admission =
        ReadChoices(*admission, apiserver::OptionalAdmissionPlugins(), "admission plug-in");
  }
  if (const auto addons = node.Find("addons")) {
    world.addons = ReadChoices(*addons, addons::Names(), "add-on");
  }
}

}  // namespace arcsim::sim
