#include "controller/charts/scale_set_values.h"

#include "controller/names/keys.h"
#include "controller/names/programs.h"
#include "controller/releases/chart_traits.h"

namespace arcsim::charts {
namespace {

void AddResourceMeta(ValueTable& table, std::string_view key) {
  table.AddUnder({"resourceMeta." + std::string(key)}, ValueType::kMap, {"labels", "annotations"});
}

void AddMetadataValues(ValueTable& table, const releases::ChartTraits& traits) {
  if (traits.object_metadata) {
    table.Add(ValueType::kMap, {"labels", "annotations"});
    for (const char* key :
         {"autoscalingRunnerSet", "githubConfigSecret", "managerRole", "managerRoleBinding",
          "noPermissionServiceAccount", "kubernetesModeRole", "kubernetesModeRoleBinding",
          "kubernetesModeServiceAccount"}) {
      AddResourceMeta(table, key);
    }
  } else {
    table.Add(ValueType::kMap, {"containerMode.kubernetesModeServiceAccount.annotations"});
  }
  if (traits.internal_metadata) {
    for (const InternalMetadata& target : kInternalMetadata) AddResourceMeta(table, target.key);
  }
}

void AddTemplateValues(ValueTable& table) {
  table.Add(ValueType::kMap, {"template.metadata.labels", "template.metadata.annotations",
                              "template.spec", "containerMode.kubernetesModeWorkVolumeClaim"});
  table.AddUnder(
      {"template.spec"}, ValueType::kMaps,
      {"containers", "containers.env", "containers.volumeMounts", "initContainers", "volumes"});
  table.Add(ValueType::kText, {"containerMode.type"});
}

}  // namespace

Json ScaleSetDefaults(const releases::Release& release) {
  const releases::ChartTraits traits = releases::ChartTraitsOf(release);
  Json defaults = {{"githubConfigUrl", ""}};
  defaults["githubConfigSecret"]["github_token"] = "";
  defaults["template"]["spec"]["containers"].push_back(
      {{"name", names::kRunnerContainer},
       {"image", names::kRunnerImage},
       {"command", Json::array({"/home/runner/run.sh"})}});
  if (traits.namespace_override) defaults["namespaceOverride"] = "";
  if (traits.scale_set_labels) defaults["scaleSetLabels"] = Json::array();
  if (traits.listener_config) defaults["listenerConfig"]["scaler"] = {{"qps", 50}, {"burst", 100}};
  return defaults;
}

ValueTable ScaleSetValues(const releases::Release& release) {
  const releases::ChartTraits traits = releases::ChartTraitsOf(release);
  ValueTable table;
  table.Add(ValueType::kText, {"githubConfigUrl"});
  table.Add(ValueType::kTextOrMap, {"githubConfigSecret"});
  table.Add(ValueType::kScalar,
            {"runnerGroup", "runnerScaleSetName", "controllerServiceAccount.name",
             "controllerServiceAccount.namespace", "githubServerTLS.runnerMountPath"});
  table.Add(ValueType::kNumberOrSkips, {"minRunners", "maxRunners"});
  table.AddUnder({"githubServerTLS.certificateFrom.configMapKeyRef"}, ValueType::kScalar,
                 {"name", "key"});
  table.AddUnder({"proxy.http", "proxy.https"}, ValueType::kScalar, {"url", "credentialSecretRef"});
  table.Add(ValueType::kListOrSkips, {"proxy.noProxy"});
  table.Add(ValueType::kMap, {"listenerTemplate"});
  AddTemplateValues(table);
  AddMetadataValues(table, traits);

  if (traits.namespace_override) table.Add(ValueType::kScalar, {"namespaceOverride"});
  if (traits.listener_metrics) table.Add(ValueType::kMap, {"listenerMetrics"});
  if (traits.listener_config) table.Add(ValueType::kMap, {"listenerConfig"});
  if (traits.scale_set_labels) table.Add(ValueType::kListOrSkips, {"scaleSetLabels"});
  if (traits.additional_role_rules) {
    table.Add(ValueType::kMaps, {"containerMode.kubernetesModeAdditionalRoleRules"});
  }
  if (traits.key_vault) {
    table.Add(ValueType::kText, {"keyVault.type"});
    table.Add(ValueType::kMap, {"keyVault.proxy"});
    table.AddUnder({"keyVault.azureKeyVault"}, ValueType::kScalar,
                   {"url", "tenantId", "clientId", "certificatePath", "secretKey"});
  }
  return table;
}

}  // namespace arcsim::charts
