#include "sim/setup/stand_ins.h"

#include <fmt/format.h>

#include "controller/names/programs.h"
#include "core/base/text.h"
#include "core/kube/storage.h"
#include "sim/setup/stand_in_nodes.h"
#include "sim/setup/stand_in_references.h"

namespace arcsim::setup {
namespace {

std::string VaultNote(const std::string& scale_set) {
  return fmt::format("a stand-in Secret takes the place of the vault of {}", scale_set);
}

void ReplaceVaultsAndBlankCredentials(Setup& setup) {
  for (Install& chart : setup.charts) StandInForVaultAndBlankCredentials(chart, setup.notes);
  for (SharedJson& manifest : setup.manifests) {
    if (!IsScaleSet(kube::Object(manifest)) || !Has(*manifest, "spec", "vaultConfig")) continue;
    setup.notes.push_back(VaultNote(kube::Object(manifest).name()));
    Json without = *manifest;
    without["spec"].erase("vaultConfig");
    manifest = Share(std::move(without));
  }
}

// A claim that leaves the class out gets the default one, and an empty name asks for none.
bool AsksForNoClass(const Json& claim_spec) {
  return Has(claim_spec, "storageClassName") && Text(claim_spec, "storageClassName").empty();
}

// A cluster's own nodes, scheduler and storage drivers are not there, so pods do without them.
void ReplaceClusterPlugins(Json& holder, Strings& notes) {
  if (AsksForNoClass(At(holder, "containerMode", "kubernetesModeWorkVolumeClaim"))) {
    notes.emplace_back(
        "the work volume has no storage class, so it gets a stand-in for its volume");
    holder["containerMode"]["kubernetesModeWorkVolumeClaim"].erase("storageClassName");
  }
  for (const char* pod : {"template", "listenerTemplate"}) {
    if (!At(holder, pod, "spec").is_object()) continue;
    Json& spec = holder[pod]["spec"];
    if (const std::string name = Text(spec, "schedulerName");
        !IsOneOf(name, {"", "default-scheduler"})) {
      notes.push_back("the default scheduler stands in for " + name);
      spec.erase("schedulerName");
    }
    if (Has(spec, "nodeName")) {
      notes.push_back("a stand-in node takes the place of " + Text(spec, "nodeName"));
      spec.erase("nodeName");
    }
    if (Has(spec, "affinity", "podAffinity")) {
      notes.emplace_back(
          "pod affinity is left out, since the pods that it asks for may be others'");
      spec["affinity"].erase("podAffinity");
    }
    for (std::size_t i = 0; i < Items(spec, "volumes").size(); ++i) {
      Json& volume = spec["volumes"][i];
      const std::string driver = Text(volume, "csi", "driver");
      if (driver.empty() || driver == kSecretsStoreDriver) continue;
      notes.push_back("an empty volume stands in for one of the CSI driver " + driver);
      volume = {{"name", Text(volume, "name")}, {"emptyDir", Json::object()}};
    }
  }
}

void ReplaceClusterPlugins(Setup& setup) {
  for (sim::HelmRelease& chart : setup.charts) ReplaceClusterPlugins(chart.values, setup.notes);
  for (SharedJson& manifest : setup.manifests) {
    const kube::Object object(manifest);
    if (!IsScaleSet(object) && !names::IsControllerDeployment(object)) continue;
    Json replaced = *manifest;
    ReplaceClusterPlugins(replaced["spec"], setup.notes);
    manifest = Share(std::move(replaced));
  }
}

// A claim that asks for a volume of the cluster's own gets one from a stand-in class instead.
void ReplaceAbsentVolumes(Setup& setup) {
  const auto is_volume = [](const SharedJson& object) {
    return Text(*object, "kind") == "PersistentVolume";
  };
  if (std::ranges::any_of(setup.manifests, is_volume)) return;
  std::erase_if(setup.manifests, [](const SharedJson& object) {
    return Text(*object, "provisioner") == "kubernetes.io/no-provisioner";
  });
  for (SharedJson& manifest : setup.manifests) {
    const kube::Object claim(manifest);
    const bool has_no_class = AsksForNoClass(claim.spec());
    if (claim.kind() != kube::kClaims.kind ||
        !(has_no_class || Has(claim.spec(), "volumeName") || Has(claim.spec(), "selector")))
      continue;
    setup.notes.push_back(
        fmt::format("the claim {} gets a stand-in for its volume", claim.key().ToString()));
    Json changed = *manifest;
    for (const char* key : {"volumeName", "selector"}) changed["spec"].erase(key);
    if (has_no_class) changed["spec"].erase("storageClassName");
    manifest = Share(std::move(changed));
  }
}

}  // namespace

// A vault is outside the cluster, so a Secret of the same name takes its place.
void StandInForVaultAndBlankCredentials(Install& chart, Strings& notes) {
  if (chart.is_controller()) return;
  if (Has(chart.values, "keyVault", "type")) notes.push_back(VaultNote(chart.name));
  chart.values.erase("keyVault");
  const Json& credentials = At(chart.values, "githubConfigSecret");
  const auto is_blank = [](const Json& value) {
    return value.is_null() || (value.is_string() && AsText(value).empty());
  };
  if (!is_blank(credentials) &&
      (!credentials.is_object() || !std::all_of(credentials.begin(), credentials.end(), is_blank)))
    return;
  chart.values["githubConfigSecret"] = {{"github_token", kStandIn}};
  notes.push_back(
      fmt::format("the credentials of {} are blank, so it gets a stand-in token", chart.name));
}

void AddStandIns(Setup& setup) {
  ReplaceVaultsAndBlankCredentials(setup);
  ReplaceClusterPlugins(setup);
  ReplaceAbsentVolumes(setup);
  const std::vector<Json> pod_specs = AddStandInsForReferences(ObjectsOf(setup), setup);
  setup.world.cluster.has_default_storage_class = false;
  if (setup.world.cluster.nodes.empty()) AddStandInNodes(pod_specs, setup);
}

}  // namespace arcsim::setup
