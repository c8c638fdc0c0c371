#include "controller/charts/legacy_access.h"

#include <fmt/format.h>

#include "controller/charts/manifest.h"
#include "controller/names/kinds.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

constexpr std::string_view kEveryVerb = "create delete get list patch update watch";

Json LegacyManagerRules() {
  Json rules;
  const auto own = [&](std::string_view group, const std::string& resource) {
    rules.push_back(Rule(group, resource, kEveryVerb));
    rules.push_back(Rule(group, resource + "/finalizers", kEveryVerb));
  };
  const Strings resources = {"horizontalrunnerautoscalers", names::kLegacyDeployments.plural,
                             names::kLegacyReplicaSets.plural, names::kLegacyRunners.plural,
                             "runnersets"};
  for (const std::string& resource : resources) {
    own(names::kLegacyGroup, resource);
    rules.push_back(Rule(names::kLegacyGroup, resource + "/status", "get patch update"));
  }
  own("apps", "statefulsets");
  rules.push_back(Rule("", "events", "create patch"));
  rules.push_back(Rule("coordination.k8s.io", "leases", "create get list update"));
  own("", "pods");
  return rules;
}

Json RunnerUserRules(std::string_view verbs, std::string_view status_verbs) {
  const std::string& runners = names::kLegacyRunners.plural;
  return {Rule(names::kLegacyGroup, runners, verbs),
          Rule(names::kLegacyGroup, runners + "/status", status_verbs)};
}

// `action` is "mutate" or "validate".
Json WebhookConfiguration(const std::string& kind, const std::string& name, std::string_view action,
                          const kube::Key& service) {
  Json configuration = NewManifest(
      {.group = "admissionregistration.k8s.io", .version = "v1", .kind = kind, .namespaced = false},
      {"", name});
  for (const kube::Resource& resource :
       {names::kLegacyRunners, names::kLegacyDeployments, names::kLegacyReplicaSets}) {
    Json hook = {{"name", fmt::format("{}.{}.{}", action, Lower(resource.kind), resource.group)},
                 {"admissionReviewVersions", Strings{"v1beta1"}},
                 {"failurePolicy", "Fail"},
                 {"sideEffects", "None"}};
    hook["clientConfig"]["service"] = {{"name", service.name},
                                       {"namespace", service.ns},
                                       {"path", names::LegacyWebhookPath(action, resource)}};
    hook["rules"].push_back({{"apiGroups", Json::array({names::kLegacyGroup})},
                             {"apiVersions", Strings{resource.version}},
                             {"operations", Strings{"CREATE", "UPDATE"}},
                             {"resources", Strings{resource.plural}}});
    configuration["webhooks"].push_back(std::move(hook));
  }
  return configuration;
}

}  // namespace

std::vector<Json> LegacyRoles(const std::string& name, const kube::Key& account,
                              bool metrics_proxy) {
  std::vector<Json> objects;
  const auto grant = [&](const kube::Key& key, Json rules) {
    objects.push_back(NewRole(key, std::move(rules)));
    objects.push_back(NewBinding(objects.back(), account));
  };
  if (metrics_proxy) {
    grant({"", name + "-proxy"}, {Rule("authentication.k8s.io", "tokenreviews", "create"),
                                  Rule("authorization.k8s.io", "subjectaccessreviews", "create")});
  }
  grant({"", name + "-manager"}, LegacyManagerRules());
  grant({account.ns, name + "-leader-election"},
        {Rule("", "configmaps", "get list watch create update patch delete"),
         Rule("", "configmaps/status", "get update patch"), Rule("", "events", "create")});
  objects.push_back(
      NewRole({"", name + "-runner-editor"}, RunnerUserRules(kEveryVerb, "get patch update")));
  objects.push_back(
      NewRole({"", name + "-runner-viewer"}, RunnerUserRules("get list watch", "get")));
  return objects;
}

std::vector<Json> LegacyWebhooks(const std::string& name, const kube::Key& service) {
  return {WebhookConfiguration("MutatingWebhookConfiguration",
                               name + "-mutating-webhook-configuration", "mutate", service),
          WebhookConfiguration("ValidatingWebhookConfiguration",
                               name + "-validating-webhook-configuration", "validate", service)};
}

}  // namespace arcsim::charts
