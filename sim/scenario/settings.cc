#include "sim/scenario/settings.h"

#include <limits>

#include <fmt/format.h>

#include "controller/releases/all_traits.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "core/kube/names.h"
#include "core/kube/quantity.h"
#include "core/net/url.h"
#include "fakes/addons/addons.h"
#include "sim/scenario/timing_fields.h"

namespace arcsim::sim {
namespace {

constexpr int kMostNodes = 10'000;

// Reads each entry of a map into the field that `table` names for its key.
template <class Struct, class Field>
void ReadFields(const Node& node, Struct& into,
                const std::vector<std::pair<std::string, Field Struct::*>>& table,
                Field (Node::*read)() const, Strings other_keys = {}) {
  for (const auto& [key, field] : table) other_keys.push_back(key);
  node.AllowOnly(other_keys);
  for (const auto& [key, field] : table) {
    if (const auto entry = node.Find(key)) into.*field = (*entry.*read)();
  }
}

void ReadTimings(const Node& node, Timings& timings) {
  ReadFields<Timings, Delay>(node, timings, TimingFields(), &Node::ToDelay);
}

void ReadThresholds(const Node& node, Thresholds& thresholds) {
  ReadFields<Thresholds, Duration>(node, thresholds,
                                   {{"stuckFinalizer", &Thresholds::stuck_finalizer},
                                    {"jobWaiting", &Thresholds::job_waiting},
                                    {"deadSlot", &Thresholds::dead_slot},
                                    {"leakedRegistration", &Thresholds::leaked_registration},
                                    {"restartWindow", &Thresholds::restart_window}},
                                   &Node::ToDuration, {"restarts"});
  if (const auto restarts = node.Find("restarts")) {
    thresholds.restarts = static_cast<int>(restarts->ToInt(1, 10'000));
  }
}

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

void ReadGitHub(const Node& node, github::Parameters& parameters) {
  for (const Node& entry : node.Entries()) {
    const Status set = github::SetParameter(parameters, entry.key(), entry.json());
    if (!set.ok()) entry.Fail(set.message());
  }
}

void ReadTraits(const Node& node, releases::Overrides& traits) {
  node.AllowOnly(releases::TraitNames());
  for (const Node& entry : node.Entries()) traits[entry.key()] = entry.ToFlag();
}

void ReadNetwork(const Node& node, Egress& egress) {
  node.AllowOnly({"proxy", "privateCA"});
  if (const auto proxy = node.Find("proxy")) {
    egress.proxy = proxy->ToText();
    const std::optional<Url> url = ParseUrl(egress.proxy);
    if (!url || url->host.empty()) proxy->FailAsNot("a URL such as http://proxy.example.com:3128");
  }
  if (const auto ca = node.Find("privateCA")) {
    egress.private_ca = ca->ToText();
    if (!Contains(egress.private_ca, "-----BEGIN CERTIFICATE-----"))
      ca->FailAsNot("a PEM certificate");
  }
}

}  // namespace

const Strings& Settings::Keys() {
  static const Strings keys = {"name",   "description", "links",      "tags",   "format",
                               "seed",   "arc",         "set",        "traits", "cluster",
                               "github", "timings",     "thresholds", "network"};
  return keys;
}

std::optional<std::int64_t> Settings::ReadFormat(const Node& node) {
  const std::optional<Node> format = node.Find("format");
  if (!format) return std::nullopt;
  const std::int64_t number = format->ToInt(1, std::numeric_limits<int>::max());
  if (number <= kLatestFormat) return number;
  format->Fail(
      fmt::format("this arcsim reads formats up to {}; the file needs a newer one", kLatestFormat));
}

std::string Settings::ReadArcVersion(const Node& node) {
  // YAML reads 0.10 as the number 0.1, which would name another folder.
  if (node.json().is_number_float()) node.Fail("this version reads as a number; put it in quotes");
  return releases::ResolveLatest(node.ToText());
}

void Settings::RequirePlayable(const std::string& version, const Location& location) const {
  if (!any_version && !releases::IsModelled(version))
    throw releases::UnknownRelease(location, version);
}

void Settings::Read(const Node& node) {
  for (const Node& entry : node.Entries()) {
    const std::string& key = entry.key();
    if (key == "name") name = entry.ToText();
    if (key == "description") description = entry.ToText();
    if (key == "links") links = entry.ToTexts();
    if (key == "tags") tags = entry.ToTexts();
    if (key == "seed") world.seed = entry.ToInt(0, std::numeric_limits<std::int64_t>::max());
    if (key == "arc") {
      arc = ReadArcVersion(entry);
      arc_location = entry.location();
    }
    if (key == "traits") ReadTraits(entry, world.traits);
    if (key == "cluster") ReadCluster(entry, world);
    if (key == "github") ReadGitHub(entry, world.github);
    if (key == "network") ReadNetwork(entry, world.egress);
    if (key == "timings") ReadTimings(entry, world.timings);
    if (key == "thresholds") ReadThresholds(entry, thresholds);
    if (key != "set") continue;
    for (const Node& value : entry.Entries()) {
      overrides.push_back(ValueOverride::Parse(value.key(), value.json(), value.location()));
    }
  }
}

}  // namespace arcsim::sim
