#include "sim/setup/stand_in_nodes.h"

#include <set>

#include <fmt/format.h>

#include "fakes/cluster/scheduler/fit.h"

namespace arcsim::setup {
namespace {

constexpr std::string_view kStandInLabelValue = "stand-in";
// More than the jobs that `check` runs at once, with their idle runners.
constexpr int kNodesForPodsThatKeepApart = 30;

// The labels that a node must have for this pod.
StringMap NodeLabelsFor(const Json& spec) {
  StringMap labels = ToStringMap(At(spec, "nodeSelector"));
  const Json::array_t& terms =
      Items(spec, "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution",
            "nodeSelectorTerms");
  const Json no_term;
  for (const Json& rule : Items(terms.empty() ? no_term : terms.front(), "matchExpressions")) {
    const Strings values = ToStrings(At(rule, "values"));
    if (Text(rule, "operator") == "Exists") labels.emplace(Text(rule, "key"), kStandInLabelValue);
    if (Text(rule, "operator") == "In" && !values.empty())
      labels.emplace(Text(rule, "key"), values.front());
  }
  for (const Json& constraint : Items(spec, "topologySpreadConstraints")) {
    const std::string& key = Text(constraint, "topologyKey");
    if (key != "kubernetes.io/hostname") labels.emplace(key, kStandInLabelValue);
  }
  return labels;
}

void AddExtendedResources(const Json& spec, StringMap& resources) {
  for (const char* list : {"initContainers", "containers"}) {
    for (const Json& container : Items(spec, list)) {
      for (const auto& [name, amount] : Entries(container, "resources", "limits")) {
        if (cluster::IsZeroUnlessStated(name)) resources[name] = "1Ti";
      }
    }
  }
}

}  // namespace

void AddStandInNodes(const std::vector<Json>& pod_specs, Setup& setup) {
  std::set<StringMap> label_sets = {StringMap()};
  StringMap resources;
  int count = 1;
  for (const Json& spec : pod_specs) {
    label_sets.insert(NodeLabelsFor(spec));
    AddExtendedResources(spec, resources);
    if (Has(spec, "affinity", "podAntiAffinity")) count = kNodesForPodsThatKeepApart;
  }
  std::vector<cluster::NodeGroup>& nodes = setup.world.cluster.nodes;
  for (const StringMap& labels : label_sets) {
    nodes.push_back({.name = fmt::format("node-{}", nodes.size() + 1),
                     .labels = labels,
                     .min = count,
                     .max = count,
                     .resources = resources});
    if (!labels.empty()) setup.notes.push_back("a stand-in node has the labels " + Dump(labels));
  }
  for (const auto& [name, amount] : resources)
    setup.notes.push_back("the stand-in nodes have " + name);
}

}  // namespace arcsim::setup
