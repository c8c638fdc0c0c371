#include "controller/charts/controller_lookup.h"

#include <fmt/format.h>

#include "controller/charts/helm.h"
#include "controller/names/keys.h"
#include "controller/names/programs.h"

namespace arcsim::charts {
namespace {

Result<kube::Object> FindController(const Context& context) {
  std::vector<kube::Object> cluster_wide;
  std::map<std::string, kube::Object> by_namespace;
  for (const SharedJson& json : context.installation.deployments) {
    const kube::Object deployment(json);
    if (!names::HasControllerLabel(deployment)) continue;
    if (Has(deployment.labels(), names::kWatchedNamespaceLabel)) {
      by_namespace.insert_or_assign(deployment.label(names::kWatchedNamespaceLabel), deployment);
    } else {
      cluster_wide.push_back(deployment);
    }
  }

  const auto counted = [](std::string_view how_many) {
    return Status::Error(fmt::format("{0} {1} deployment found using label ({2}={1})", how_many,
                                     names::kControllerApp, names::kPartOfLabel));
  };
  if (by_namespace.empty()) {
    if (cluster_wide.size() == 1) return cluster_wide.front();
    return counted(cluster_wide.empty() ? "No" : "More than one");
  }
  if (!cluster_wide.empty()) {
    return Status::Error(
        "Found both gha-rs-controller installed with flags.watchSingleNamespace set and unset in "
        "cluster, this is not supported");
  }
  if (const auto found = by_namespace.find(context.ns); found != by_namespace.end()) {
    return found->second;
  }
  return Status::Error(
      fmt::format("No {} deployment that watch this namespace found using label ({})",
                  names::kControllerApp, names::kWatchedNamespaceLabel));
}

// `part` is "name" or "namespace".
Result<std::string> FindAccountPart(const Context& context, std::string_view part,
                                    std::string_view label) {
  if (const Json& given = context.value("controllerServiceAccount", part); IsSet(given)) {
    return Print(given);
  }
  const std::string advice = fmt::format(
      "setting controllerServiceAccount.{} in values.yaml to be explicit if you think the "
      "discovery is wrong.",
      part);
  const Result<kube::Object> controller = FindController(context);
  if (!controller.ok()) {
    return Status::Error(fmt::format("{}. Consider {}", controller.status().message(), advice));
  }
  if (!controller->label(label).empty()) return controller->label(label);
  return Status::Error(
      fmt::format("No service account {} found for {} deployment using label ({}), consider {}",
                  part, names::kControllerApp, label, advice));
}

}  // namespace

Result<kube::Key> FindControllerAccount(const Context& context) {
  kube::Key account;
  ARCSIM_ASSIGN(account.name, FindAccountPart(context, "name", names::kAccountNameLabel));
  ARCSIM_ASSIGN(account.ns, FindAccountPart(context, "namespace", names::kAccountNamespaceLabel));
  return account;
}

}  // namespace arcsim::charts
