#include "sim/setup/forms/cluster_dump.h"

#include <set>

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "core/base/text.h"
#include "sim/scenario/manifest.h"

namespace arcsim::setup {
namespace {

bool IsMadeByKubernetes(const kube::Object& object) {
  return IsOneOf(object.kind(), {"Event", "Pod", "Node", "Lease", "Endpoints", "EndpointSlice",
                                 "ReplicaSet", "PersistentVolume"}) ||
         !object.label("kubernetes.io/bootstrapping").empty() ||
         object.name().starts_with("system:") || object.name() == "kube-root-ca.crt" ||
         (object.kind() == "ServiceAccount" && object.name() == "default") ||
         Text(object.json(), "type") == "helm.sh/release.v1";
}

bool IsMadeByArc(const kube::Object& object) {
  return IsOneOf(object.kind(),
                 {names::kListeners.kind, names::kRunnerSets.kind, names::kRunners.kind}) ||
         !object.label(names::kListenerNameLabel).empty() ||
         object.label(names::kComponentLabel) == "runner-scale-set-listener";
}

// An install with those of its values that decide which accounts and roles the chart makes. It is
// nothing if the object does not come from the chart.
std::optional<Install> ChartThatMade(const Install& dumped) {
  const kube::Object object(dumped.object);
  Install chart = dumped;
  if (dumped.is_controller()) {
    chart.values["fullnameOverride"] = object.name();
    chart.values["replicaCount"] = At(object.spec(), "replicas");
    chart.values["serviceAccount"]["name"] =
        At(object.spec(), "template", "spec", "serviceAccountName");
    return names::HasControllerLabel(object) ? std::optional(chart) : std::nullopt;
  }
  const auto has_made = [&](std::string_view what) {
    return Has(object.annotations(), fmt::format("{}{}", names::kCleanupAnnotationPrefix, what));
  };
  if (has_made("kubernetes-mode-role-name")) chart.values["containerMode"]["type"] = "kubernetes";
  chart.values["githubServerTLS"] = At(object.spec(), "githubServerTLS");
  return has_made("manager-role-name") ? std::optional(chart) : std::nullopt;
}

}  // namespace

bool IsFromACluster(const Json& object) {
  return Has(object, "metadata", "uid") || Has(object, "metadata", "resourceVersion");
}

std::optional<Json> AsDeclared(const Json& json, Strings& notes) {
  const kube::Object object(Share(json));
  if (IsMadeByArc(object)) return std::nullopt;
  if (IsFromACluster(json) && (IsMadeByKubernetes(object) || !object.owners().empty()) &&
      !IsScaleSet(object))
    return std::nullopt;
  Json declared = json;
  declared.erase("status");
  sim::EraseServerSetMetadata(declared);
  for (const char* key : {"deletionTimestamp", "deletionGracePeriodSeconds", "ownerReferences"})
    declared["metadata"].erase(key);
  if (object.kind() == "PersistentVolumeClaim" && IsFromACluster(json)) {
    declared["spec"].erase("volumeName");
    declared["metadata"].erase("annotations");
  }
  if (IsScaleSet(object) && object.annotations().contains(names::kScaleSetIdAnnotation)) {
    notes.push_back(fmt::format("{} {} is registered anew, since its id is that of another GitHub",
                                object.kind(), object.name()));
    declared["metadata"]["annotations"].erase(names::kScaleSetIdAnnotation);
  }
  return declared;
}

void AddAbsentRoles(const std::vector<Install>& cluster, Setup& setup) {
  std::set<std::pair<std::string, std::string>> kinds;
  for (const SharedJson& manifest : setup.manifests)
    kinds.emplace(Text(*manifest, "kind"), Text(*manifest, "metadata", "namespace"));
  std::optional<std::vector<kube::Object>> objects;
  for (const Install& install : cluster) {
    if (install.object == nullptr || !IsFromACluster(*install.object)) continue;
    const std::optional<Install> chart = ChartThatMade(install);
    if (!chart) continue;
    if (!objects) objects = ObjectsOf(setup);
    const Result<charts::Manifests> rendered = RenderInstall(*chart, setup, *objects);
    if (!rendered.ok()) continue;
    Strings added;
    for (const Json& object : rendered->objects) {
      const std::string& kind = Text(object, "kind");
      if (!Contains(kind, "Role") && kind != "ServiceAccount") continue;
      if (kinds.contains({kind, Text(object, "metadata", "namespace")})) continue;
      setup.manifests.push_back(Share(object));
      added.push_back(kind + " " + Text(object, "metadata", "name"));
    }
    if (added.empty()) continue;
    setup.notes.push_back(
        fmt::format("the dump lacks what the chart made for {}, so these stand in: {}",
                    install.name, Join(added, ", ")));
  }
}

}  // namespace arcsim::setup
