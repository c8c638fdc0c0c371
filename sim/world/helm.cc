#include "sim/world/helm.h"

#include <array>

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "core/base/text.h"
#include "core/kube/merge_patch.h"
#include "core/kube/names.h"
#include "sim/world/chart_folder.h"
#include "sim/world/chart_path.h"

namespace arcsim::sim {
namespace {

constexpr std::string_view kReleaseName = "meta.helm.sh/release-name";
constexpr std::string_view kReleaseNamespace = "meta.helm.sh/release-namespace";

// Helm installs kinds in this order and uninstalls them in reverse. Other kinds go last both times.
constexpr auto kInstallOrder = std::to_array<std::string_view>({"PriorityClass",
                                                                "Namespace",
                                                                "NetworkPolicy",
                                                                "ResourceQuota",
                                                                "LimitRange",
                                                                "PodDisruptionBudget",
                                                                "ServiceAccount",
                                                                "Secret",
                                                                "ConfigMap",
                                                                "StorageClass",
                                                                "PersistentVolume",
                                                                "PersistentVolumeClaim",
                                                                "CustomResourceDefinition",
                                                                "ClusterRole",
                                                                "ClusterRoleBinding",
                                                                "Role",
                                                                "RoleBinding",
                                                                "Service",
                                                                "DaemonSet",
                                                                "Pod",
                                                                "ReplicaSet",
                                                                "Deployment",
                                                                "HorizontalPodAutoscaler",
                                                                "StatefulSet",
                                                                "Job",
                                                                "CronJob",
                                                                "Ingress"});

std::size_t InstallRank(const SharedJson& manifest) {
  return std::ranges::find(kInstallOrder, Text(*manifest, "kind")) - kInstallOrder.begin();
}

std::size_t UninstallRank(const SharedJson& manifest) {
  const std::size_t rank = InstallRank(manifest);
  return rank == kInstallOrder.size() ? rank : kInstallOrder.size() - 1 - rank;
}

bool SameObject(const SharedJson& a, const SharedJson& b) {
  return Text(*a, "kind") == Text(*b, "kind") && kube::Object(a).key() == kube::Object(b).key();
}

Task<Status> RemoveUnlessKept(Applier& applier, kube::Client& client,
                              std::vector<SharedJson> manifests) {
  std::ranges::stable_sort(manifests, {}, UninstallRank);
  for (const SharedJson& manifest : manifests) {
    if (kube::Object(manifest).annotation("helm.sh/resource-policy") == "keep") continue;
    ARCSIM_CO_TRY(co_await applier.Remove(client, manifest));
  }
  co_return Status();
}

Status CheckReleaseName(const HelmRelease& release) {
  constexpr std::size_t kLongestName = 53;
  // A chart's folder stands in for a name that was not given, and Helm never sees that.
  if (release.name == release.chart_path.filename()) return {};
  if (release.name.size() <= kLongestName && kube::CheckDnsSubdomain(release.name).empty())
    return {};
  return Status::Error(
      fmt::format("release name {}: invalid release name, must match regex "
                  "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$ and the "
                  "length must not be "
                  "longer than {}",
                  Quote(release.name), kLongestName));
}

void DefaultTo(std::string& text, std::string_view fallback) {
  if (text.empty()) text = fallback;
}

}  // namespace

HelmRelease WithDefaults(HelmRelease release) {
  if (release.chart == charts::Chart::kController) {
    DefaultTo(release.name, "arc");
    DefaultTo(release.ns, "arc-systems");
  } else if (release.chart == charts::Chart::kScaleSet) {
    DefaultTo(release.name, "arc-runner-set");
    DefaultTo(release.ns, "arc-runners");
    release.values.emplace("githubConfigUrl", "https://github.com/acme");
    release.values.emplace("githubConfigSecret", Json{{"github_token", "example"}});
  } else if (release.chart == charts::Chart::kLegacy) {
    DefaultTo(release.name, "actions-runner-controller");
    DefaultTo(release.ns, "actions-runner-system");
  }
  DefaultTo(release.name, release.chart_path.filename().string());
  DefaultTo(release.ns, "default");
  return release;
}

void MergeValues(Json& values, const Json& overlay) {
  for (const auto& [key, value] : AsEntries(overlay)) {
    if (value.is_object() && At(values, key).is_object()) {
      MergeValues(values[key], value);
    } else {
      values[key] = value;
    }
  }
}

Task<Status> Helm::Install(kube::Client& client, HelmRelease release) {
  ARCSIM_CO_TRY(CheckReleaseName(release));
  if (installed_.contains({release.ns, release.name})) {
    co_return Status::Error("cannot re-use a name that is still in use");
  }
  ARCSIM_CO_ASSIGN(charts::Manifests rendered, Render(release));
  for (const SharedJson& crd : rendered.crds) {
    ARCSIM_CO_TRY(co_await world_.applier().CreateIfAbsent(client, crd));
  }
  const Json ns = {{"apiVersion", "v1"},
                   {"kind", "Namespace"},
                   {"metadata", {{"name", release.ns}, {"labels", {{"name", release.ns}}}}}};
  ARCSIM_CO_TRY(co_await world_.applier().CreateIfAbsent(client, Share(ns)));
  co_return co_await Deploy(client, std::move(release), std::move(rendered.objects));
}

Task<Status> Helm::UpgradeRelease(kube::Client& client, kube::Key key, Upgrade upgrade) {
  ARCSIM_CO_ASSIGN(key, FindRelease(key));
  HelmRelease release = installed_.at(key).release;
  if (!upgrade.version.empty()) release.version = upgrade.version;
  if (!upgrade.chart_path.empty()) release.chart_path = upgrade.chart_path;
  MergeValues(release.values, upgrade.values);
  ARCSIM_CO_ASSIGN(charts::Manifests rendered, Render(release));
  co_return co_await Deploy(client, std::move(release), std::move(rendered.objects));
}

Task<Status> Helm::Uninstall(kube::Client& client, kube::Key key) {
  ARCSIM_CO_ASSIGN(key, FindRelease(key));
  ARCSIM_CO_TRY(co_await RemoveUnlessKept(world_.applier(), client, installed_.at(key).manifests));
  installed_.erase(key);
  co_return Status();
}

Result<kube::Key> Helm::FindRelease(const kube::Key& key) const {
  std::vector<kube::Key> found;
  for (const auto& [known, installed] : installed_) {
    if (known.name == key.name && (key.ns.empty() || known.ns == key.ns)) found.push_back(known);
  }
  if (found.size() == 1) return found.front();
  return Status::Error(fmt::format(
      "release {}: {}", Quote(key.name),
      found.empty() ? "not found" : "there is one in each of several namespaces; say which"));
}

Result<charts::Manifests> RenderRelease(const HelmRelease& release, const WorldOptions& options,
                                        const std::vector<SharedJson>& deployments) {
  if (!release.chart_path.empty()) return RenderChartAtPath(release, deployments);
  const std::string& folder = options.charts;
  if (ComesFromChartFolder(folder, release)) {
    return RenderFromChartFolder(folder, release, deployments);
  }
  return charts::Render({.chart = *release.chart,
                         .release = {release.version, options.traits},
                         .name = release.name,
                         .ns = release.ns,
                         .values = release.values,
                         .deployments = deployments});
}

Result<charts::Manifests> Helm::Render(const HelmRelease& release) const {
  std::vector<SharedJson> deployments;
  for (const auto& [key, deployment] : world_.state().objects(kube::kDeployments.kind)) {
    deployments.push_back(deployment.shared());
  }
  return RenderRelease(release, world_.options(), deployments);
}

// Adds Helm's ownership label and annotations. It fails if an object exists and is not this
// release's.
Result<std::vector<SharedJson>> Helm::AddOwnership(const HelmRelease& release,
                                                   std::vector<Json> objects) const {
  const auto previous = installed_.find({release.ns, release.name});
  std::vector<SharedJson> manifests;
  for (Json& object : objects) {
    ARCSIM_ASSIGN(const Placement place, world_.applier().Place(object, release.ns));
    Json ownership = {
        {"labels", {{names::kManagedByLabel, "Helm"}}},
        {"annotations", {{kReleaseName, release.name}, {kReleaseNamespace, release.ns}}}};
    if (place.resource.namespaced) ownership["namespace"] = place.key.ns;
    kube::ApplyMergePatch(object["metadata"], ownership);
    manifests.push_back(Share(std::move(object)));

    const kube::Object* live = world_.state().Find(place.resource.kind, place.key);
    const bool had = previous != installed_.end() &&
                     std::ranges::any_of(previous->second.manifests,
                                         std::bind_front(SameObject, manifests.back()));
    if (live == nullptr || had) continue;
    if (live->annotation(kReleaseName) != release.name ||
        live->annotation(kReleaseNamespace) != release.ns) {
      return Status::Error(fmt::format(
          "{} {} in namespace {} exists and cannot be imported into the current release: invalid "
          "ownership metadata",
          place.resource.kind, Quote(place.key.name), Quote(place.key.ns)));
    }
  }
  std::ranges::stable_sort(manifests, {}, InstallRank);
  return manifests;
}

Task<Status> Helm::Deploy(kube::Client& client, HelmRelease release, std::vector<Json> objects) {
  ARCSIM_CO_ASSIGN(const std::vector<SharedJson> manifests,
                   AddOwnership(release, std::move(objects)));
  // A failed install stays on record, so that it can be uninstalled; a failed upgrade does not.
  const kube::Key key{release.ns, release.name};
  Installed& record = installed_.try_emplace(key, Installed{release, manifests}).first->second;
  for (const SharedJson& manifest : manifests) {
    ARCSIM_CO_TRY(co_await world_.applier().ApplyAsHelm(client, manifest));
  }
  std::vector<SharedJson> dropped = std::exchange(record, {release, manifests}).manifests;
  std::erase_if(dropped, [&](const SharedJson& old) {
    return std::ranges::any_of(manifests, std::bind_front(SameObject, old));
  });
  co_return co_await RemoveUnlessKept(world_.applier(), client, std::move(dropped));
}

}  // namespace arcsim::sim
