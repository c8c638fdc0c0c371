#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/kinds/webhook_client.h"

namespace arcsim::schema {
namespace {

void DefaultWebhooks(Json& configuration) {
  for (Json& hook : FindItems(configuration, "webhooks")) {
    SetDefault(&hook, "failurePolicy", "Fail");
    SetDefault(&hook, "matchPolicy", "Equivalent");
    SetDefault(&hook, "timeoutSeconds", 10);
    EnsureObject(hook, "namespaceSelector");
    EnsureObject(hook, "objectSelector");
    SetDefault(Find(hook, "clientConfig", "service"), "port", 443);
    for (Json& rule : FindItems(hook, "rules")) SetDefault(&rule, "scope", "*");
  }
}

void DefaultMutatingWebhooks(Json& configuration) {
  DefaultWebhooks(configuration);
  for (Json& hook : FindItems(configuration, "webhooks"))
    SetDefault(&hook, "reinvocationPolicy", "Never");
}

void CheckWildcardStandsAlone(Field list, std::string_view noun) {
  if (list.Require() && list.size() > 1 && ContainsText(list.json(), "*")) {
    list.Invalid(fmt::format("if '*' is present, must not specify other {}", noun));
  }
}

void CheckRuleResources(Field resources) {
  resources.Require();
  NameSet seen;
  bool has_plain = false;
  for (const Field resource : resources.items()) {
    if (!resource.Require()) continue;
    const std::string& text = resource.text();
    if (const std::size_t slash = text.find('/'); slash == std::string::npos) {
      has_plain = text != "*";
    } else {
      for (const std::string& wider : {text.substr(0, slash) + "/*", "*" + text.substr(slash)}) {
        if (seen.contains(wider)) {
          resource.Invalid(fmt::format("if '{}' is present, must not specify {}", wider, text));
        }
      }
    }
    seen.insert(text);
  }
  if (seen.contains("*/*") && resources.size() > 1) {
    resources.Invalid("if '*/*' is present, must not specify other resources");
  }
  if (seen.contains("*") && has_plain) {
    resources.Invalid("if '*' is present, must not specify other resources without subresources");
  }
}

void CheckWebhookRule(Field rule) {
  CheckWildcardStandsAlone(rule["operations"], "operations");
  for (const Field operation : rule["operations"].items()) {
    operation.CheckOneOf({"*", "CONNECT", "CREATE", "DELETE", "UPDATE"});
  }
  CheckWildcardStandsAlone(rule["apiGroups"], "API groups");
  CheckWildcardStandsAlone(rule["apiVersions"], "API versions");
  for (const Field version : rule["apiVersions"].items()) version.Require();
  CheckRuleResources(rule["resources"]);
  rule["scope"].CheckOneOf({"*", "Cluster", "Namespaced"});
}

// The expressions themselves are not compiled.
void CheckMatchConditions(Field conditions) {
  if (conditions.size() > 64) conditions.TooMany(64);
  NameSet names;
  for (const Field condition : conditions.items()) {
    if (Trim(condition["expression"].text()).empty()) condition["expression"].Required();
    condition["name"].RequireAndCheck(kube::CheckQualifiedName);
    if (!condition["name"].empty()) condition["name"].CheckUnique(names);
  }
}

void CheckWebhook(Field hook) {
  const Field name = hook["name"];
  if (name.Require() && name.CheckJoined(kube::CheckDnsSubdomain, ",") &&
      std::ranges::count(name.text(), '.') < 2) {
    name.Invalid("should be a domain with at least three segments separated by dots");
  }
  for (const Field rule : hook["rules"].items()) CheckWebhookRule(rule);
  hook["failurePolicy"].CheckOneOf({"Fail", "Ignore"});
  hook["matchPolicy"].CheckOneOf({"Equivalent", "Exact"});
  if (const Field effects = hook["sideEffects"];
      effects.Require("must specify one of None, NoneOnDryRun")) {
    effects.CheckOneOf({"None", "NoneOnDryRun"});
  }
  if (const Field timeout = hook["timeoutSeconds"];
      timeout.integer() < 1 || timeout.integer() > 30) {
    timeout.Invalid("the timeout value must be between 1 and 30 seconds");
  }
  CheckLabelSelector(hook["namespaceSelector"]);
  CheckLabelSelector(hook["objectSelector"]);
  hook["reinvocationPolicy"].CheckOneOfIfPresent({"IfNeeded", "Never"});
  CheckWebhookClient(hook["clientConfig"]);
  CheckMatchConditions(hook["matchConditions"]);
  if (const Field versions = hook["admissionReviewVersions"];
      versions.Require("must specify one of v1, v1beta1")) {
    CheckReviewVersions(versions);
  }
}

void CheckWebhooks(Field configuration, const Json& /*old*/) {
  NameSet names;
  for (const Field hook : configuration["webhooks"].items()) {
    CheckWebhook(hook);
    if (!hook["name"].empty()) hook["name"].CheckUnique(names);
  }
}

}  // namespace

std::vector<KindRules> WebhookKinds() {
  constexpr std::string_view kGroup = "admissionregistration.k8s.io";
  constexpr MetadataRules kMetadata{
      .qualified_finalizers = false, .repeats_update_checks = false, .create_check_repeats = 1};
  return {{.group = kGroup,
           .kind = "ValidatingWebhookConfiguration",
           .metadata = kMetadata,
           .defaults = DefaultWebhooks,
           .check = CheckWebhooks},
          {.group = kGroup,
           .kind = "MutatingWebhookConfiguration",
           .metadata = kMetadata,
           .defaults = DefaultMutatingWebhooks,
           .check = CheckWebhooks}};
}

}  // namespace arcsim::schema
