#include "fakes/schema/resource_lists.h"

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/edit.h"

namespace arcsim::schema {
namespace {

bool IsNativeResource(std::string_view name) {
  return !Contains(name, "/") || Contains(name, "kubernetes.io/");
}

bool IsExtendedResource(std::string_view name) {
  return !IsNativeResource(name) && !name.starts_with("requests.") &&
         kube::CheckQualifiedName("requests." + std::string(name)).empty();
}

bool IsComputeResource(std::string_view name) {
  return IsOneOf(name, {"cpu", "memory", "ephemeral-storage"});
}

bool IsObjectCount(std::string_view name) {
  return IsOneOf(name, {"pods", "resourcequotas", "services", "replicationcontrollers", "secrets",
                        "configmaps", "persistentvolumeclaims", "services.nodeports",
                        "services.loadbalancers"});
}

}  // namespace

bool IsHugePages(std::string_view name) { return name.starts_with("hugepages-"); }

bool MayOvercommit(std::string_view name) { return IsNativeResource(name) && !IsHugePages(name); }

bool IsQuotaResource(std::string_view name) {
  const std::string_view after_dot = name.substr(name.find('.') + 1);
  if (name.starts_with("limits.")) return IsComputeResource(after_dot);
  if (name.starts_with("requests.")) {
    return IsComputeResource(after_dot) || IsHugePages(after_dot) || after_dot == "storage";
  }
  return IsComputeResource(name) || IsHugePages(name) || IsObjectCount(name);
}

bool IsFractional(const kube::Quantity& amount) {
  const std::int64_t whole = amount.Value();
  return whole > INT64_MIN + 1 && whole < INT64_MAX && amount != kube::Quantity::FromInt(whole);
}

bool CheckResourceName(Field entry) {
  const std::string_view name = entry.name();
  if (!entry.Check(kube::CheckQualifiedName, name)) return false;
  if (Contains(name, "/") || IsQuotaResource(name) || name == "storage") return true;
  entry.Invalid(name, "must be a standard resource type or fully qualified");
  return false;
}

void CheckContainerResourceName(Field entry) {
  const std::string_view name = entry.name();
  if (IsComputeResource(name)) return;
  CheckResourceName(entry);
  if (!Contains(name, "/") && !IsHugePages(name)) {
    entry.Invalid(name, "must be a standard resource for containers");
  } else if (!IsNativeResource(name) && !IsExtendedResource(name)) {
    entry.Invalid(name, "doesn't follow extended resource name standard");
  }
}

void CheckAmount(Field entry) {
  if (entry.text().starts_with('-')) entry.Invalid("must be greater than or equal to 0");
  if ((IsObjectCount(entry.name()) || IsExtendedResource(entry.name())) &&
      IsFractional(AmountOf(entry))) {
    entry.Invalid("must be an integer");
  }
}

void RoundAmounts(Json* holder, Choices lists) {
  for (const std::string_view key : lists) {
    Json* list = FindMember(holder, key);
    if (list == nullptr) continue;
    for (Json& amount : *list) {
      if (AsText(amount).find_first_of("un-.") == std::string::npos) continue;
      const kube::Quantity exact = kube::Quantity::Of(amount);
      const kube::Quantity rounded = kube::Quantity::FromMillis(exact.MilliValue());
      if (rounded != exact && IsFractional(exact)) amount = rounded.ToString();
    }
  }
}

void FillAmounts(Json& holder, std::string_view from, std::string_view to) {
  for (const auto& [name, amount] : Entries(holder, from)) {
    SetDefault(&EnsureObject(holder, to), name, amount);
  }
}

}  // namespace arcsim::schema
