#include "fakes/schema/pod/scheduling.h"

#include <fmt/format.h>

#include "core/kube/names.h"
#include "fakes/schema/common_rules.h"

namespace arcsim::schema {
namespace {

constexpr std::string_view kUnknownOperator = "not a valid selector operator";

void CheckNodeLabelRequirement(Field requirement, bool checks_values) {
  const Field op = requirement["operator"];
  const Field values = requirement["values"];
  if (IsOneOf(op.text(), {"Gt", "Lt"})) {
    if (values.size() != 1) {
      values.Required("must be specified single value when `operator` is 'Lt' or 'Gt'");
    }
  } else if (!CheckSetOperands(requirement)) {
    op.Invalid(kUnknownOperator);
  }
  requirement["key"].Check(kube::CheckQualifiedName);
  if (!checks_values) return;
  for (const Field value : values.items()) value.Check(kube::CheckLabelValue);
}

void CheckNodeFieldRequirement(Field requirement) {
  const Field values = requirement["values"];
  if (const Field op = requirement["operator"]; !IsOneOf(op.text(), {"In", "NotIn"})) {
    op.Invalid(kUnknownOperator);
  } else if (values.size() != 1) {
    values.Required(
        "must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
  }
  if (const Field key = requirement["key"]; key.text() != "metadata.name") {
    key.Invalid("not a valid field selector key");
    return;
  }
  for (const Field value : values.items()) value.Check(kube::CheckDnsSubdomain);
}

void CheckNodeTerm(Field term, bool checks_values) {
  for (const Field each : term["matchExpressions"].items())
    CheckNodeLabelRequirement(each, checks_values);
  for (const Field each : term["matchFields"].items()) CheckNodeFieldRequirement(each);
}

void CheckWeight(Field weight) {
  if (weight.integer() < 1 || weight.integer() > 100) {
    weight.Invalid(weight.integer(), "must be in the range 1-100");
  }
}

void CheckNodeAffinity(Field affinity) {
  if (const Field required = affinity[kRequiredTerms]; required.present()) {
    const Field terms = required["nodeSelectorTerms"];
    terms.Require("must have at least one node selector term");
    for (const Field term : terms.items()) CheckNodeTerm(term, true);
  }
  for (const Field term : affinity[kPreferredTerms].items()) {
    CheckWeight(term["weight"]);
    CheckNodeTerm(term["preference"], false);
  }
}

// The keys have been merged into the selector by now, so it may have each of them once.
void CheckLabelKeys(Field term) {
  const Json& selector = At(term.json(), "labelSelector");
  const Field matching = term["matchLabelKeys"];
  const Field differing = term["mismatchLabelKeys"];
  for (const Field keys : {matching, differing}) {
    if (selector.is_null()) {
      keys.ForbidIfPresent("must not be specified when labelSelector is not set");
      continue;
    }
    for (const Field key : keys.items()) key.Check(kube::CheckQualifiedName);
  }
  for (const Field key : term.With(matching).items()) {
    const auto uses =
        std::ranges::count_if(Items(selector, "matchExpressions"),
                              [key](const Json& each) { return Text(each, "key") == key.text(); });
    if (uses > (Has(selector, "matchLabels", key.text()) ? 0 : 1)) {
      key.Invalid("exists in both matchLabelKeys and labelSelector");
    }
  }
  for (const Field key : matching.items()) {
    if (ContainsText(differing.json(), key.text())) {
      key.Invalid("exists in both matchLabelKeys and mismatchLabelKeys");
    }
  }
}

void CheckPodTerm(Field term) {
  CheckLabelSelector(term["labelSelector"]);
  CheckLabelSelector(term["namespaceSelector"]);
  for (const Field ns : term["namespaces"].items())
    term["namespace"].Check(kube::CheckDnsLabel, ns.text());
  CheckLabelKeys(term);
  term["topologyKey"].Require("can not be empty");
  term["topologyKey"].Check(kube::CheckQualifiedName);
}

void CheckAboveZero(Field count) {
  if (count.integer() <= 0) count.Invalid(count.integer(), "must be greater than zero");
}

std::string SpreadIdentity(Field constraint) {
  return fmt::format("{{{}, {}}}", constraint["topologyKey"].text(),
                     constraint["whenUnsatisfiable"].text());
}

}  // namespace

void CheckAffinity(Field affinity) {
  if (!affinity.present()) return;
  CheckNodeAffinity(affinity["nodeAffinity"]);
  for (const Field to_pods : {affinity["podAffinity"], affinity["podAntiAffinity"]}) {
    for (const Field term : to_pods[kRequiredTerms].items()) CheckPodTerm(term);
    for (const Field term : to_pods[kPreferredTerms].items()) {
      CheckWeight(term["weight"]);
      CheckPodTerm(term["podAffinityTerm"]);
    }
  }
}

void CheckTopologySpread(Field constraints) {
  std::map<std::string, int> remaining;
  for (const Field constraint : constraints.items()) ++remaining[SpreadIdentity(constraint)];
  for (const Field constraint : constraints.items()) {
    const Field action = constraint["whenUnsatisfiable"];
    CheckAboveZero(constraint["maxSkew"]);
    constraint["topologyKey"].Require("can not be empty");
    action.CheckOneOf({"DoNotSchedule", "ScheduleAnyway"});
    if (const Json identity = SpreadIdentity(constraint); --remaining[AsText(identity)] > 0) {
      constraint["{topologyKey, whenUnsatisfiable}"].With(identity).Duplicate();
    }
    if (const Field domains = constraint["minDomains"]; domains.present()) {
      CheckAboveZero(domains);
      if (action.text() != "DoNotSchedule") {
        domains.Invalid("can only use minDomains if whenUnsatisfiable=DoNotSchedule, not " +
                        action.text());
      }
    }
    constraint["nodeAffinityPolicy"].CheckOneOfIfPresent({"Honor", "Ignore"});
    constraint["nodeTaintsPolicy"].CheckOneOfIfPresent({"Honor", "Ignore"});
    CheckLabelKeys(constraint);
    CheckLabelSelector(constraint["labelSelector"]);
  }
}

void CheckTolerations(Field tolerations) {
  for (const Field toleration : tolerations.items()) {
    const Field op = toleration["operator"];
    const Field effect = toleration["effect"];
    const Field value = op.With(toleration["value"]);
    if (const Field key = toleration["key"]; !key.empty()) {
      key.Check(kube::CheckQualifiedName);
    } else if (op.text() != "Exists") {
      op.Invalid(
          R"(operator must be Exists when `key` is empty, which means "match all values and all keys")");
    }
    if (toleration["tolerationSeconds"].present() && effect.text() != "NoExecute") {
      effect.Invalid("effect must be 'NoExecute' when `tolerationSeconds` is set");
    }
    op.CheckOneOfIfPresent({"Equal", "Exists"});
    if (op.empty() || op.text() == "Equal") value.CheckJoined(kube::CheckLabelValue, ";");
    if (op.text() == "Exists" && !value.empty()) {
      value.Invalid("value must be empty when `operator` is 'Exists'");
    }
    if (!effect.empty()) CheckTaintEffect(effect);
  }
}

void CheckTaintEffect(Field effect) {
  effect.RequireOneOf({"NoSchedule", "PreferNoSchedule", "NoExecute"});
}

}  // namespace arcsim::schema
