#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/crd/compiled_schema.h"
#include "fakes/schema/crd/versions.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/kinds/webhook_client.h"

namespace arcsim::schema {
namespace {

constexpr std::string_view kApprovalAnnotation = "api-approved.kubernetes.io";

void DefaultDefinition(Json& crd) {
  Json& spec = EnsureObject(crd, "spec");
  Json& names = EnsureObject(spec, "names");
  if (const std::string kind = Text(names, "kind"); !kind.empty()) {
    SetDefault(&names, "singular", Lower(kind));
    SetDefault(&names, "listKind", kind + "List");
  }
  if (!Has(spec, "conversion")) spec["conversion"] = {{"strategy", "None"}};
  SetDefault(Find(spec, "conversion", "webhook", "clientConfig", "service"), "port", 443);
  for (const Json& version : Items(spec, "versions")) {
    if (!Flag(version, "storage") || !Items(crd, "status", "storedVersions").empty()) continue;
    EnsureObject(crd, "status")["storedVersions"] = Json::array({Text(version, "name")});
  }
}

void CheckDefinitionNames(Field names) {
  for (const Field name : {names["plural"], names["singular"]}) {
    if (!name.empty()) name.CheckJoined(kube::CheckDns1035Label, ",");
  }
  const Field kind = names["kind"];
  const Field list_kind = names["listKind"];
  for (const Field name : {kind, list_kind}) {
    if (!name.empty()) name.Check(CheckKindName);
  }
  for (const Field name : names["shortNames"].items())
    name.CheckJoined(kube::CheckDns1035Label, ",");
  if (!kind.empty() && kind.text() == list_kind.text()) {
    list_kind.Invalid("kind and listKind may not be the same");
  }
  for (const Field name : names["categories"].items())
    name.CheckJoined(kube::CheckDns1035Label, ",");
}

void CheckNameIsPluralDotGroup(Field crd) {
  const Json& spec = At(crd.json(), "spec");
  const std::string wanted = Text(spec, "names", "plural") + "." + Text(spec, "group");
  for (const Field name : {crd["metadata"]["generateName"], crd["metadata"]["name"]}) {
    if (!name.empty() && name.text() != wanted) {
      name.Invalid(R"(must be spec.names.plural+"."+spec.group)");
    }
  }
}

// The paths are those of the server's internal type.
void CheckConversion(Field conversion) {
  const Json& webhook = At(conversion.json(), "webhook");
  const Field client = conversion["webhookClientConfig"].With(At(webhook, "clientConfig"));
  const Field versions =
      conversion["conversionReviewVersions"].With(At(webhook, "conversionReviewVersions"));
  conversion["strategy"].RequireOneOf({"None", "Webhook"});
  if (conversion["strategy"].text() != "Webhook") {
    client.ForbidIfPresent("should not be set when strategy is not set to Webhook");
    versions.ForbidIfPresent("should not be set when strategy is not set to Webhook");
    return;
  }
  if (client.present()) {
    CheckWebhookClient(client);
  } else {
    client.Required("required when strategy is set to Webhook");
  }
  if (versions.Require()) CheckReviewVersions(versions);
}

void CheckStoredVersions(Field stored, const Json& versions) {
  if (stored.empty()) {
    stored.Invalid(nullptr, "must have at least one stored version");
    return;
  }
  for (const Json& version : AsItems(versions)) {
    if (Flag(version, "storage") && !ContainsText(stored.json(), Text(version, "name"))) {
      stored.Invalid("must have the storage version " + Text(version, "name"));
    }
  }
  for (const Field name : stored.items()) {
    if (!FindItem(versions, "name", name.text()).is_null()) continue;
    name.Invalid(fmt::format(
        "missing from spec.versions; {0} was previously a storage version, and must remain in "
        "spec.versions until a storage migration ensures no data remains persisted in {0} and "
        "removes {0} from status.storedVersions",
        name.text()));
  }
}

void CheckApproval(Field crd) {
  const std::string group = "." + Text(crd.json(), "spec", "group");
  if (!group.ends_with(".k8s.io") && !group.ends_with(".kubernetes.io")) return;
  const Field approval = crd["metadata"]["annotations"].Key(kApprovalAnnotation);
  const auto demand = [](std::string_view content) {
    return fmt::format(
        "protected groups must have approval annotation \"{}\"{}, see "
        "https://github.com/kubernetes/enhancements/pull/1111",
        kApprovalAnnotation, content);
  };
  if (approval.Require(demand("")) && !approval.text().starts_with("unapproved") &&
      !Contains(approval.text(), "://")) {
    approval.Invalid(demand(R"( with either a URL or a reason starting with "unapproved")"));
  }
}

void CheckDefinitionIdentityUnchanged(Field spec, const Json& old) {
  const Json& before = At(old, "spec");
  if (Text(FindItem(At(old, "status", "conditions"), "type", "Established"), "status") == "True") {
    spec["scope"].CheckUnchanged(At(before, "scope"));
    spec["names"]["kind"].CheckUnchanged(At(before, "names", "kind"));
  }
  spec["group"].CheckUnchanged(At(before, "group"));
  spec["names"]["plural"].CheckUnchanged(At(before, "names", "plural"));
}

void CheckDefinitionStatus(Field crd, const Json& /*old*/) {
  CheckDefinitionNames(crd["status"]["acceptedNames"]);
}

void CheckDefinition(Field crd, const Json& old) {
  if (old.is_null()) CheckNameIsPluralDotGroup(crd);
  const Field spec = crd["spec"];
  const Field group = spec["group"];
  if (group.Require() && group.CheckJoined(kube::CheckDnsSubdomain, ",") &&
      !Contains(group.text(), ".")) {
    group.Invalid("should be a domain with at least one dot");
  }
  spec["scope"].RequireOneOf({"Cluster", "Namespaced"});
  CheckVersions(spec);
  const Field names = spec["names"];
  for (const std::string_view key : {"plural", "singular", "kind", "listKind"})
    names[key].Require();
  CheckDefinitionNames(names);
  CheckSharedVersionParts(spec);
  CheckConversion(spec["conversion"]);
  if (!old.is_null()) CheckDefinitionIdentityUnchanged(spec, old);
  CheckDefinitionStatus(crd, old);
  CheckStoredVersions(crd["status"]["storedVersions"], spec["versions"].json());
  CheckApproval(crd);
  if (const Field preserve = spec["preserveUnknownFields"]; preserve.is_true()) {
    preserve.Invalid(
        "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in "
        "spec.versions[*].schema instead");
  }
}

std::set<std::string> SchemaWarnings(const Json& crd) {
  std::set<std::string> warnings;
  for (const Json& version : Items(crd, "spec", "versions")) {
    const auto compiled = CompileSchema(At(version, "schema", "openAPIV3Schema"));
    for (const std::string& format : compiled->unknown_formats) {
      warnings.insert("unrecognized format " + Quote(format));
    }
    if (compiled->has_cel_rules) {
      warnings.insert("x-kubernetes-validations: arcsim does not check CEL rules");
    }
  }
  return warnings;
}

void WarnOfDefinition(Field crd, const Json& old) {
  const std::set<std::string> warnings = SchemaWarnings(crd.json());
  if (warnings.empty()) return;
  std::ranges::set_difference(warnings, SchemaWarnings(old),
                              std::back_inserter(crd.report().warnings()));
}

}  // namespace

std::vector<KindRules> DefinitionKinds() {
  return {{.group = "apiextensions.k8s.io",
           .kind = "CustomResourceDefinition",
           .metadata = {.qualified_finalizers = false},
           .defaults = DefaultDefinition,
           .check = CheckDefinition,
           .check_status = CheckDefinitionStatus,
           .warn = WarnOfDefinition}};
}

}  // namespace arcsim::schema
