#include <fmt/format.h>

#include "fakes/schema/addresses.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/internal_form.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/pod/scheduling.h"
#include "fakes/schema/resource_lists.h"

namespace arcsim::schema {
namespace {

void DefaultNamespace(Json& ns) {
  SetDefault(&EnsureObject(ns, "status"), "phase", "Active");
  if (const std::string name = Text(ns, "metadata", "name"); !name.empty()) {
    EnsureObject(ns["metadata"], "labels")["kubernetes.io/metadata.name"] = name;
  }
}

void CheckNamespace(Field ns, const Json& /*old*/) {
  const Field finalizers = ns["spec"]["finalizers"];
  for (const Field each : finalizers.items()) {
    finalizers.With(each).Check(kube::CheckQualifiedName);
    CheckQualifiedFinalizer(finalizers.With(each));
  }
}

void CheckNamespaceStatus(Field ns, const Json& /*old*/) {
  const Field phase = ns["status"]["Phase"].With(At(ns.json(), "status", "phase"));
  const bool deleted = Has(ns.json(), "metadata", "deletionTimestamp");
  const std::string_view wanted = deleted ? "Terminating" : "Active";
  if (phase.text() == wanted) return;
  phase.Invalid(fmt::format("may only be '{}' if `deletionTimestamp` is {}empty", wanted,
                            deleted ? "not " : ""));
}

void DefaultNode(Json& node) {
  Json& status = EnsureObject(node, "status");
  RoundAmounts(&status, {"capacity", "allocatable"});
  if (!Has(status, "allocatable")) FillAmounts(status, "capacity", "allocatable");
  // Where podCIDR and podCIDRs disagree, podCIDR wins.
  Json& spec = EnsureObject(node, "spec");
  const Json::array_t& ranges = Items(spec, "podCIDRs");
  if (!ranges.empty()) SetDefault(&spec, "podCIDR", ranges.front());
  if (const Json& first = At(spec, "podCIDR");
      !first.is_null() && (ranges.empty() || ranges.front() != first)) {
    spec["podCIDRs"] = Json::array({first});
  }
}

void CheckTaints(Field taints) {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const Field taint : taints.items()) {
    taint["key"].Check(kube::CheckQualifiedName);
    taint["value"].CheckJoined(kube::CheckLabelValue, ";");
    CheckTaintEffect(taint["effect"]);
    if (!seen.emplace(taint["key"].text(), taint["effect"].text()).second) {
      taint.AddError(FieldError::Kind::kDuplicate,
                     InternalForm(types::Named("core.v1.Taint"), taint.json()),
                     "taints must be unique by key and effect pair");
    }
  }
}

void CheckNodeAmounts(Field node, const Json& /*old*/) {
  for (const Field list : {node["status"]["capacity"], node["status"]["allocatable"]}) {
    for (const Field entry : list.entries()) CheckAmount(list[entry.name()]);
  }
}

void CheckNodeTaintsAndAmounts(Field node, const Json& old) {
  // The server reports taints under metadata.
  CheckTaints(node["metadata"].With(node["spec"])["taints"]);
  CheckNodeAmounts(node, old);
}

void CheckNode(Field node, const Json& old) {
  CheckNodeTaintsAndAmounts(node, old);
  for (const Field range : node["spec"]["podCIDRs"].items()) range.Check(CheckCidr);
}

void CheckNodeChange(Field node, const Json& old) {
  for (const auto& [key, noun] : {std::pair{"podCIDRs", "podCIDR"}, {"providerID", "providerID"}}) {
    if (const Field field = node["spec"][key];
        Has(old, "spec", key) && field.json() != At(old, "spec", key)) {
      field.Forbidden(
          fmt::format(R"(node updates may not change {} except from "" to valid)", noun));
    }
  }
  CheckNodeTaintsAndAmounts(node, old);
}

void CheckLease(Field lease, const Json& /*old*/) {
  const Field spec = lease["spec"];
  if (const Field seconds = spec["leaseDurationSeconds"];
      seconds.present() && seconds.integer() <= 0) {
    seconds.Invalid("must be greater than 0");
  }
  spec["leaseTransitions"].CheckNotNegative();
}

// Coordinated leader election is off by default.
void PrepareLease(Json& lease, const Json& /*old*/) {
  Erase(Find(lease, "spec"), "strategy");
  Erase(Find(lease, "spec"), "preferredHolder");
}

// Why a class may not have a name that starts with "system-", or "" if it may.
std::string SystemPriorityError(const Json& priority) {
  const std::string& name = Text(priority, "metadata", "name");
  if (!IsOneOf(name, {"system-node-critical", "system-cluster-critical"})) {
    return name + " is not a known system priority class";
  }
  const std::int64_t value = name == "system-node-critical" ? 2000001000 : 2000000000;
  if (Int(priority, "value") != value) {
    return fmt::format("value of {} PriorityClass must be {}", name, value);
  }
  if (!Flag(priority, "globalDefault")) return "";
  return fmt::format("globalDefault of {} PriorityClass must be false", name);
}

void CheckPriorityClass(Field priority, const Json& old) {
  const Field value = priority["value"];
  const Field preemption = priority["preemptionPolicy"];
  if (!old.is_null()) {
    if (value.json() != At(old, "value")) value.Forbidden("may not be changed in an update.");
    preemption.CheckUnchanged(At(old, "preemptionPolicy"));
    return;
  }
  if (const Field name = priority["metadata"]["name"]; name.text().starts_with("system-")) {
    if (const std::string fault = SystemPriorityError(priority.json()); !fault.empty()) {
      name.Forbidden(
          "priority class names with 'system-' prefix are reserved for system use only. error: " +
          fault);
    }
  } else if (value.integer() > 1000000000) {
    value.Forbidden("maximum allowed value of a user defined priority is 1000000000");
  }
  preemption.RequireOneOf({"PreemptLowerPriority", "Never"});
}

}  // namespace

std::vector<KindRules> ClusterKinds() {
  return {
      {.kind = "Namespace",
       .metadata = {.name = kube::CheckDnsLabel, .create_check_repeats = 1},
       .defaults = DefaultNamespace,
       .check = CheckNamespace,
       .check_status = CheckNamespaceStatus},
      {.kind = "Node",
       .metadata = {.create_check_repeats = 1},
       .defaults = DefaultNode,
       .check = CheckNode,
       .check_change = CheckNodeChange,
       .check_status = CheckNodeAmounts},
      {.group = "coordination.k8s.io",
       .kind = "Lease",
       .metadata = {.qualified_finalizers = false},
       .prepare = PrepareLease,
       .check = CheckLease},
      {.group = "scheduling.k8s.io",
       .kind = "PriorityClass",
       .defaults =
           [](Json& each) { SetDefault(&each, "preemptionPolicy", "PreemptLowerPriority"); },
       .check = CheckPriorityClass},
  };
}

}  // namespace arcsim::schema
