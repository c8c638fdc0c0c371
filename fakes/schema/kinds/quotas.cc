#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/internal_form.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/resource_lists.h"

namespace arcsim::schema {
namespace {

void CheckQuotaAmounts(Field list) {
  for (const Field entry : list.entries()) {
    CheckResourceName(entry);
    if (!Contains(entry.name(), "/") && !IsQuotaResource(entry.name())) {
      entry.Invalid(entry.name(), "must be a standard resource for quota");
    }
    CheckAmount(entry);
  }
}

bool IsYesOrNoScope(std::string_view scope) {
  return IsOneOf(scope, {"Terminating", "NotTerminating", "BestEffort", "NotBestEffort",
                         "CrossNamespacePodAffinity"});
}

bool IsKnownScope(std::string_view scope) {
  return IsYesOrNoScope(scope) || IsOneOf(scope, {"PriorityClass", "VolumeAttributesClass"});
}

bool ScopeCovers(std::string_view scope, std::string_view resource) {
  if (!IsKnownScope(scope) || !IsQuotaResource(resource)) return true;
  if (scope == "VolumeAttributesClass")
    return IsOneOf(resource, {"persistentvolumeclaims", "requests.storage"});
  return resource == "pods" ||
         (scope != "BestEffort" &&
          IsOneOf(resource.substr(resource.find('.') + 1), {"cpu", "memory"}));
}

bool ScopesConflict(const NameSet& scopes) {
  return (scopes.contains("BestEffort") && scopes.contains("NotBestEffort")) ||
         (scopes.contains("Terminating") && scopes.contains("NotTerminating"));
}

void CheckScopes(Field scopes, const Json& hard) {
  NameSet seen;
  for (const Field scope : scopes.items()) {
    if (!IsKnownScope(scope.text())) scopes.Invalid("unsupported scope");
    for (const auto& [resource, amount] : AsEntries(hard)) {
      if (!ScopeCovers(scope.text(), resource))
        scopes.Invalid("unsupported scope applied to resource");
    }
    seen.insert(scope.text());
  }
  if (ScopesConflict(seen)) scopes.Invalid("conflicting scopes");
}

void CheckScopeOperator(Field requirement) {
  const Field op = requirement["operator"];
  const Field values = requirement["values"];
  if (IsYesOrNoScope(requirement["scopeName"].text()) && op.text() != "Exists") {
    op.Invalid(
        "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, "
        "ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, "
        "ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity");
  }
  if (IsOneOf(op.text(), {"In", "NotIn"})) {
    values.Require(
        "must be at least one value when `operator` is 'In' or 'NotIn' for scope selector");
  } else if (!IsOneOf(op.text(), {"Exists", "DoesNotExist"})) {
    op.Invalid("not a valid selector operator");
  } else if (!values.empty()) {
    values.Invalid(
        "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector");
  }
}

void CheckScopeSelector(Field spec) {
  const Field selector = spec["scopeSelector"];
  const Field list = selector["matchExpressions"];
  NameSet seen;
  for (const Field item : list.items()) {
    const Field requirement = list.With(item);
    const Field scope = requirement["scopeName"];
    if (!IsKnownScope(scope.text())) scope.Invalid("unsupported scope");
    for (const Field entry : spec["hard"].entries()) {
      if (ScopeCovers(scope.text(), entry.name())) continue;
      list.AddError(FieldError::Kind::kInvalid,
                    InternalForm(types::Named("core.v1.ScopeSelector"), selector.json()),
                    "unsupported scope applied to resource");
    }
    CheckScopeOperator(requirement);
    seen.insert(scope.text());
  }
  if (ScopesConflict(seen)) list.Invalid(spec["scopes"].json(), "conflicting scopes");
}

void CheckQuota(Field quota, const Json& old) {
  const Field spec = quota["spec"];
  const Field scopes = spec["scopes"];
  CheckQuotaAmounts(spec["hard"]);
  CheckScopes(scopes, spec["hard"].json());
  CheckScopeSelector(spec);
  if (!old.is_null() &&
      !std::ranges::is_permutation(AsItems(scopes.json()), Items(old, "spec", "scopes"))) {
    scopes.CheckUnchanged(At(old, "spec", "scopes"));
  }
}

void CheckQuotaStatus(Field quota, const Json& /*old*/) {
  CheckQuotaAmounts(quota["status"]["hard"]);
  CheckQuotaAmounts(quota["status"]["used"]);
}

void DefaultLimitRange(Json& range) {
  for (Json& limit : FindItems(range, "spec", "limits")) {
    RoundAmounts(&limit, {"max", "min", "default", "defaultRequest", "maxLimitRequestRatio"});
    if (Text(limit, "type") != "Container") continue;
    FillAmounts(limit, "max", "default");
    FillAmounts(limit, "default", "defaultRequest");
    FillAmounts(limit, "min", "defaultRequest");
  }
}

// The bounds that one item of a LimitRange sets on one resource must agree.
void CheckLimitsAgree(Field limit, std::string_view resource) {
  const Field min = limit["min"].Key(resource);
  const Field max = limit["max"].Key(resource);
  const Field request = limit["defaultRequest"].Key(resource);
  const Field fallback = limit["default"].Key(resource);
  const auto order = [](Field low, std::string_view low_name, Field high,
                        std::string_view high_name, Field blamed) {
    if (!low.present() || !high.present() || AmountOf(low) <= AmountOf(high)) return;
    blamed.Invalid(fmt::format("{} value {} is greater than {} value {}", low_name, low.text(),
                               high_name, high.text()));
  };
  order(min, "min", max, "max", min);
  order(min, "min", request, "default request", request);
  order(request, "default request", max, "max", request);
  order(request, "default request", fallback, "default limit", request);
  order(min, "min", fallback, "default", fallback.With(min));
  order(fallback, "default", max, "max", fallback.With(max));

  if (const Field ratio = limit["maxLimitRequestRatio"].Key(resource); ratio.present()) {
    const double value = AmountOf(ratio).ToDouble();
    if (value < 1) ratio.Invalid(fmt::format("ratio {} is less than 1", ratio.text()));
    if (max.present() && !AmountOf(min).IsZero()) {
      const double widest = AmountOf(max).ToDouble() / AmountOf(min).ToDouble();
      if (value > widest) {
        ratio.Invalid(fmt::format("ratio {} is greater than max/min = {:f}", ratio.text(), widest));
      }
    }
  }
  if (!MayOvercommit(resource) && request.present() && fallback.present() &&
      AmountOf(request) != AmountOf(fallback)) {
    request.Invalid(fmt::format("default value {} must equal to defaultRequest value {} in {}",
                                fallback.text(), request.text(), resource));
  }
}

void CheckLimitItem(Field limit) {
  const std::string& type = limit["type"].text();
  NameSet resources;
  for (const std::string_view key :
       {"max", "min", "default", "defaultRequest", "maxLimitRequestRatio"}) {
    if (type == "Pod" && key.starts_with("default")) {
      limit[key].ForbidIfPresent("may not be specified when `type` is 'Pod'");
      continue;
    }
    for (const Field entry : limit[key].entries()) {
      resources.insert(entry.name());
      if (IsOneOf(type, {"Pod", "Container"})) {
        CheckContainerResourceName(entry);
      } else {
        CheckResourceName(entry);
      }
    }
  }
  if (type == "PersistentVolumeClaim" && !Has(limit.json(), "min", "storage") &&
      !Has(limit.json(), "max", "storage")) {
    limit["limits"].Required(
        "either minimum or maximum storage value is required, but neither was provided");
  }
  for (const std::string_view resource : resources) CheckLimitsAgree(limit, resource);
}

void CheckLimitRange(Field range, const Json& /*old*/) {
  NameSet seen;
  for (const Field limit : range["spec"]["limits"].items()) {
    const Field type = limit["type"];
    if (type.Check(kube::CheckQualifiedName) && !Contains(type.text(), "/") &&
        !IsOneOf(type.text(), {"Pod", "Container", "PersistentVolumeClaim"})) {
      type.Invalid("must be a standard limit type or fully qualified");
    }
    type.CheckUnique(seen);
    CheckLimitItem(limit);
  }
}

}  // namespace

std::vector<KindRules> QuotaKinds() {
  return {{.kind = "ResourceQuota",
           .defaults = [](Json& quota) { RoundAmounts(Find(quota, "spec"), {"hard"}); },
           .check = CheckQuota,
           .check_status = CheckQuotaStatus},
          {.kind = "LimitRange",
           .metadata = {.repeats_update_checks = false, .create_check_repeats = 1},
           .defaults = DefaultLimitRange,
           .check = CheckLimitRange}};
}

}  // namespace arcsim::schema
