#include "sim/setup/scenario_text.h"

#include <set>

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include "controller/names/keys.h"
#include "core/base/text.h"
#include "core/kube/names.h"
#include "core/yaml_writer/yaml_writer.h"
#include "sim/scenario/credentials.h"
#include "sim/scenario/formats.h"

namespace arcsim::setup {
namespace {

constexpr std::size_t kWidestLine = 96;

void PutUnlessEmpty(Json& map, const std::string& key, Json value) {
  if (value.is_string() ? !AsText(value).empty() : !value.empty()) map[key] = std::move(value);
}

Json NodeGroupSettings(const cluster::NodeGroup& group) {
  Json written = group.min == group.max ? Json::object({{"count", group.min}})
                                        : Json{{"min", group.min}, {"max", group.max}};
  PutUnlessEmpty(written, "name", group.name);
  PutUnlessEmpty(written, "cpu", group.cpu);
  PutUnlessEmpty(written, "memory", group.memory);
  if (group.pods) written["pods"] = *group.pods;
  for (const auto& [key, value] : group.labels) written["labels"][key] = value;
  for (const auto& [key, value] : group.resources) written["resources"][key] = value;
  for (const Json& given : AsItems(group.taints)) {
    Json taint;
    for (const char* key : {"key", "value", "effect"}) PutUnlessEmpty(taint, key, Text(given, key));
    written["taints"].push_back(std::move(taint));
  }
  if (group.consolidate_after)
    written["consolidateAfter"] = FormatDuration(*group.consolidate_after);
  return written;
}

bool HasKind(const SharedJson& manifest, const kube::Resource& resource) {
  return Text(*manifest, "kind") == resource.kind;
}

// A name that cannot be a namespace's is left out, so that the step that uses it gets the blame.
Json UndeclaredNamespaces(const Setup& setup) {
  std::set<std::string> names;
  for (const kube::Object& object : ObjectsOf(setup)) names.insert(object.ns());
  for (const SharedJson& manifest : setup.manifests) {
    if (HasKind(manifest, kube::kNamespaces)) names.erase(Text(*manifest, "metadata", "name"));
  }
  Json namespaces = Json::array();
  for (const std::string& name : names) {
    if (name.empty() || !kube::CheckDnsLabel(name).empty()) continue;
    namespaces.push_back(NamespaceManifest(name));
  }
  return namespaces;
}

// One line if that is short, and otherwise a block.
std::string FormatEntry(const std::string& key, const Json& value) {
  YAML::Emitter line;
  line << YAML::BeginMap;
  WriteYamlEntry(line, key, value);
  line << YAML::EndMap;
  if (line.size() <= kWidestLine) return fmt::format("{}\n", line.c_str());
  Json entry;
  entry[key] = value;
  return FormatYaml(entry);
}

std::string FormatEntries(const Json& map) {
  std::string text = Has(map, "name") ? FormatEntry("name", At(map, "name")) : "";
  for (const auto& [key, value] : AsEntries(map)) {
    if (key != "name") text += FormatEntry(key, value);
  }
  return text;
}

}  // namespace

bool BelongsToScaleSet(const SharedJson& manifest) {
  const kube::Object object(manifest);
  return IsScaleSet(object) || object.HasFinalizer(names::kCleanupFinalizer);
}

Json ScenarioSettings(const Setup& setup) {
  const sim::WorldOptions& world = setup.world;
  Json cluster = Json::object({{"defaultStorageClass", world.cluster.has_default_storage_class}});
  for (const cluster::NodeGroup& group : world.cluster.nodes)
    cluster["nodes"].push_back(NodeGroupSettings(group));
  PutUnlessEmpty(cluster, "addons", world.addons);
  PutUnlessEmpty(cluster, "admission", world.api_server.admission);
  Json settings = {{"format", sim::kLatestFormat},
                   {"arc", setup.release},
                   {"seed", world.seed},
                   {"cluster", std::move(cluster)}};
  for (const auto& [trait, is_on] : world.traits) settings["traits"][trait] = is_on;
  if (!world.egress.proxy.empty()) settings["network"]["proxy"] = world.egress.proxy;
  if (!world.egress.private_ca.empty()) settings["network"]["privateCA"] = world.egress.private_ca;
  return settings;
}

WrittenStep InstallStep(const Install& install, const std::string& scenario_release) {
  Json written = {{"name", install.name}, {"namespace", install.ns}};
  if (install.chart_path.empty()) {
    written["chart"] = charts::ChartNames().at(static_cast<std::size_t>(*install.chart));
    if (install.version != scenario_release) written["version"] = install.version;
  } else {
    written["chart"] = std::filesystem::absolute(install.chart_path).string();
  }
  PutUnlessEmpty(written, "values", install.values);
  return {Json::object({{"install", std::move(written)}}), install.location};
}

std::vector<WrittenStep> InstallSteps(const Setup& setup) {
  std::vector<WrittenStep> steps;
  const auto apply = [&](const auto& is_wanted) {
    for (const SharedJson& manifest : setup.manifests) {
      if (is_wanted(manifest)) steps.push_back({Json::object({{"apply", *manifest}})});
    }
  };
  const auto install = [&](bool scale_sets) {
    for (const Install& chart : setup.charts) {
      if ((chart.chart == charts::Chart::kScaleSet) == scale_sets)
        steps.push_back(InstallStep(chart, setup.release));
    }
  };
  const auto comes_first = [](const SharedJson& manifest) {
    return HasKind(manifest, kube::kNamespaces) ||
           HasKind(manifest, kube::kCustomResourceDefinitions);
  };

  if (Json namespaces = UndeclaredNamespaces(setup); !namespaces.empty())
    steps.push_back({Json::object({{"apply", std::move(namespaces)}})});
  // `helm template` leaves the CRDs out unless it is asked for them.
  if (std::ranges::count(setup.charts, charts::Chart::kController, &Install::chart) == 0)
    steps.push_back({Json::object({{"applyCrds", Json::object()}})});
  apply(comes_first);
  apply([&](const SharedJson& manifest) {
    return !comes_first(manifest) && !BelongsToScaleSet(manifest);
  });
  install(false);
  apply(BelongsToScaleSet);
  install(true);
  return steps;
}

std::string ScenarioYaml(const Json& settings, const std::vector<WrittenStep>& steps) {
  std::string text = FormatEntries(sim::ReplaceCredentials(settings)) + "steps:\n";
  for (const WrittenStep& written : steps) {
    std::string_view margin = "  - ";
    std::string entries = FormatEntries(sim::ReplaceCredentials(written.step));
    entries.pop_back();
    for (const std::string& line : Split(entries, '\n')) {
      text += fmt::format("{}{}\n", line.empty() ? "" : margin, line);
      margin = "    ";
    }
  }
  return text;
}

}  // namespace arcsim::setup
