#include "controller/charts/operator_chart.h"

#include <fmt/format.h>

#include "controller/charts/helm.h"
#include "controller/charts/manifest.h"
#include "core/base/text.h"

namespace arcsim::charts {

ValueTable OperatorValues() {
  ValueTable table;
  table.Add(ValueType::kText, {"nameOverride", "fullnameOverride", "serviceAccount.name"});
  table.Add(ValueType::kScalar, {"replicaCount", "priorityClassName", "serviceAccount.create",
                                 "image.repository", "image.tag", "image.pullPolicy"});
  table.Add(ValueType::kMap,
            {"labels", "podLabels", "podAnnotations", "serviceAccount.annotations", "resources",
             "podSecurityContext", "securityContext", "nodeSelector", "affinity"});
  table.Add(ValueType::kMaps, {"imagePullSecrets", "tolerations"});
  return table;
}

std::string AppName(const Context& context, std::string_view chart) {
  const std::string& given = Text(context.values, "nameOverride");
  return ShortenName(given.empty() ? chart : given);
}

std::string FullName(const Context& context, std::string_view chart) {
  const std::string& given = Text(context.values, "fullnameOverride");
  if (!given.empty()) return ShortenName(given);
  const std::string& release = context.installation.name;
  const std::string app = AppName(context, chart);
  return ShortenName(Contains(release, app) ? release : release + "-" + app);
}

std::string ManagerImage(const Context& context, std::string_view default_tag) {
  const Json& tag = context.value("image", "tag");
  return fmt::format("{}:{}", Print(context.value("image", "repository")),
                     IsSet(tag) ? Print(tag) : default_tag);
}

Json NewOperatorAccount(const Context& context, const kube::Key& key, const Json& labels) {
  Json account = NewManifest(kube::kServiceAccounts, key);
  account["metadata"]["labels"] = labels;
  CopyIfSet(account["metadata"], context.value("serviceAccount"), {"annotations"});
  return account;
}

Json NewOperatorDeployment(const Context& context, const kube::Key& key, const Json& selector,
                           Json pod_metadata, Json pod_spec) {
  Overlay(pod_metadata["labels"], selector);
  Overlay(pod_metadata["labels"], context.value("podLabels"));
  if (const Json& more = context.value("podAnnotations"); IsSet(more)) {
    Overlay(pod_metadata["annotations"], more);
  }

  pod_spec["terminationGracePeriodSeconds"] = 10;
  CopyIfSet(
      pod_spec, context.values,
      {"imagePullSecrets", "nodeSelector", "affinity", "tolerations", "topologySpreadConstraints"});
  PutIfSet(pod_spec, "securityContext", context.value("podSecurityContext"));
  if (const Json& priority = context.value("priorityClassName"); IsSet(priority)) {
    pod_spec["priorityClassName"] = Print(priority);
  }

  Json deployment = NewManifest(kube::kDeployments, key);
  deployment["spec"]["selector"]["matchLabels"] = selector;
  deployment["spec"]["template"] = {{"metadata", std::move(pod_metadata)},
                                    {"spec", std::move(pod_spec)}};
  return deployment;
}

}  // namespace arcsim::charts
