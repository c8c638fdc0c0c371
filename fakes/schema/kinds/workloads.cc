#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/claims.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/kinds/pod_holders.h"
#include "fakes/schema/pod/defaults.h"
#include "fakes/schema/pod/spec.h"
#include "fakes/schema/pod/warnings.h"

namespace arcsim::schema {
namespace {

void CheckOwnSelector(Field selector, std::string_view noun) {
  if (!selector.present()) {
    selector.Required();
  } else if (selector.empty()) {
    selector.Invalid(fmt::format("empty selector is invalid for {}", noun));
  }
  CheckLabelSelector(selector);
}

// The template of pods that are meant to run for ever.
void CheckLongRunningTemplate(Field pod_template, std::string_view kind) {
  CheckPodTemplate(pod_template);
  const Field spec = pod_template["spec"];
  spec["restartPolicy"].CheckOneOf({"Always"});
  spec["activeDeadlineSeconds"].ForbidIfPresent(
      fmt::format("activeDeadlineSeconds in {} is not Supported", kind));
}

void CheckReplicatedPods(Field spec) {
  CheckOwnSelector(spec["selector"], "deployment");
  if (CheckSelectsTemplate(spec)) {
    CheckLongRunningTemplate(spec["template"], "ReplicaSet");
  } else {
    spec["selector"].Invalid("invalid label selector");
  }
}

void CheckSelectorUnchanged(Field holder, const Json& old) {
  holder["spec"]["selector"].CheckUnchanged(At(old, "spec", "selector"));
}

void CheckReplicaCounts(Field holder, const Json& /*old*/) {
  const Field status = holder["status"];
  for (const auto& [key, value] : AsEntries(status.json())) status[key].CheckNotNegative();
  for (const std::string_view key :
       {"fullyLabeledReplicas", "updatedReplicas", "readyReplicas", "availableReplicas"}) {
    if (const Field count = status[key];
        count.present() && count.integer() > status["replicas"].integer()) {
      count.Invalid("cannot be greater than status.replicas");
    }
  }
  if (const Field count = status["availableReplicas"];
      count.integer() > status["readyReplicas"].integer()) {
    count.Invalid(count.integer(), "cannot be greater than readyReplicas");
  }
}

void DefaultReplicaSet(Json& set) {
  Json& spec = EnsureObject(set, "spec");
  SetDefault(&spec, "replicas", 1);
  DefaultPodTemplate(spec);
}

void CheckReplicaSet(Field set, const Json& /*old*/) {
  const Field spec = set["spec"];
  spec["replicas"].CheckNotNegative();
  spec["minReadySeconds"].CheckNotNegative();
  CheckReplicatedPods(spec);
}

void DefaultRollout(Json& spec, std::string_view key, const Json& unavailable, const Json& surge) {
  SetDefault(&spec, "revisionHistoryLimit", 10);
  Json& strategy = EnsureObject(spec, key);
  SetDefault(&strategy, "type", "RollingUpdate");
  if (Text(strategy, "type") != "RollingUpdate") return;
  Json& rolling = EnsureObject(strategy, "rollingUpdate");
  SetDefault(&rolling, "maxUnavailable", unavailable);
  SetDefault(&rolling, "maxSurge", surge);
}

void DefaultDeployment(Json& deployment) {
  DefaultReplicaSet(deployment);
  Json& spec = deployment["spec"];
  SetDefault(&spec, "progressDeadlineSeconds", 600);
  DefaultRollout(spec, "strategy", "25%", "25%");
}

void CheckDeploymentStrategy(Field strategy) {
  const std::string& type = strategy["type"].text();
  const Field rolling = strategy["rollingUpdate"];
  if (type == "Recreate") {
    rolling.ForbidIfPresent("may not be specified when strategy `type` is 'Recreate'");
  } else if (type == "RollingUpdate") {
    const Field unavailable = rolling["maxUnavailable"];
    CheckCountOrPercent(unavailable);
    CheckCountOrPercent(rolling["maxSurge"]);
    if (CountOrPercent(unavailable) == 0 && CountOrPercent(rolling["maxSurge"]) == 0) {
      unavailable.Invalid("may not be 0 when `maxSurge` is 0");
    }
    CheckAtMost100Percent(unavailable);
  } else {
    strategy.NotSupported({"Recreate", "RollingUpdate"});
  }
}

void CheckDeployment(Field deployment, const Json& /*old*/) {
  const Field spec = deployment["spec"];
  spec["replicas"].CheckNotNegative();
  CheckReplicatedPods(spec);
  CheckDeploymentStrategy(spec["strategy"]);
  spec["minReadySeconds"].CheckNotNegative();
  spec["revisionHistoryLimit"].CheckNotNegative();
  const Field deadline = spec["progressDeadlineSeconds"];
  deadline.CheckNotNegative();
  if (deadline.integer() <= spec["minReadySeconds"].integer()) {
    deadline.Invalid("must be greater than minReadySeconds");
  }
}

void DefaultDaemonSet(Json& set) {
  Json& spec = EnsureObject(set, "spec");
  DefaultPodTemplate(spec);
  DefaultRollout(spec, "updateStrategy", 1, 0);
}

// The server counts the changes of a DaemonSet's template in an annotation.
void PrepareDaemonSet(Json& set, const Json& old) {
  constexpr std::string_view kKey = "deprecated.daemonset.template.generation";
  PreparePodHolder(set, old);
  const bool changed = At(set, "spec", "template") != At(old, "spec", "template");
  const std::int64_t count = ParseInt(Text(old, "metadata", "annotations", kKey)).value_or(0);
  EnsureObject(EnsureObject(set, "metadata"), "annotations")[kKey] =
      std::to_string(changed ? count + 1 : count);
}

void CheckDaemonRollout(Field rolling) {
  const Field unavailable = rolling["maxUnavailable"];
  const Field surge = rolling["maxSurge"];
  for (const Field amount : {unavailable, surge}) {
    CheckCountOrPercent(amount);
    CheckAtMost100Percent(amount);
  }
  if (CountOrPercent(unavailable) == 0) {
    if (CountOrPercent(surge) == 0) unavailable.Required("cannot be 0 when maxSurge is 0");
  } else if (CountOrPercent(surge) != 0) {
    surge.Invalid("may not be set when maxUnavailable is non-zero");
  }
}

void CheckDaemonSet(Field set, const Json& /*old*/) {
  const Field spec = set["spec"];
  if (spec["selector"].present()) CheckOwnSelector(spec["selector"], "daemonset");
  CheckSelectsTemplate(spec);
  CheckLongRunningTemplate(spec["template"], "DaemonSet");
  spec["minReadySeconds"].CheckNotNegative();
  const Field strategy = spec["updateStrategy"];
  if (strategy["type"].text() == "RollingUpdate") {
    CheckDaemonRollout(strategy["rollingUpdate"]);
  } else if (strategy["type"].text() != "OnDelete") {
    strategy.NotSupported({"RollingUpdate", "OnDelete"});
  }
  spec["revisionHistoryLimit"].CheckNotNegative();
}

void DefaultStatefulSet(Json& set) {
  DefaultReplicaSet(set);
  Json& spec = set["spec"];
  SetDefault(&spec, "podManagementPolicy", "OrderedReady");
  SetDefault(&spec, "revisionHistoryLimit", 10);
  Json& strategy = EnsureObject(spec, "updateStrategy");
  if (!Has(strategy, "type")) EnsureObject(strategy, "rollingUpdate");
  SetDefault(&strategy, "type", "RollingUpdate");
  if (Text(strategy, "type") == "RollingUpdate")
    SetDefault(Find(strategy, "rollingUpdate"), "partition", 0);
  Json& retention = EnsureObject(spec, "persistentVolumeClaimRetentionPolicy");
  SetDefault(&retention, "whenDeleted", "Retain");
  SetDefault(&retention, "whenScaled", "Retain");
  for (Json& claim : FindItems(spec, "volumeClaimTemplates")) {
    SetDefault(&claim, "apiVersion", "v1");
    SetDefault(&claim, "kind", "PersistentVolumeClaim");
    DefaultClaimSpec(Find(claim, "spec"));
    SetDefault(Find(claim, "status"), "phase", "Pending");
  }
}

void CheckStatefulStrategy(Field strategy) {
  const std::string& type = strategy["type"].text();
  const Field rolling = strategy["rollingUpdate"];
  if (type == "RollingUpdate") {
    rolling["partition"].CheckNotNegative();
  } else if (type != "OnDelete") {
    strategy.Invalid("must be 'RollingUpdate' or 'OnDelete'");
  } else if (rolling.present()) {
    rolling.Invalid("only allowed for updateStrategy 'RollingUpdate'");
  }
}

// The template as its pods will have it, with a volume for each claim template.
Json TemplateWithClaims(const Json& spec) {
  Json pod_template = At(spec, "template");
  Json& pod = EnsureObject(pod_template, "spec");
  Json volumes = Json::array();
  for (const Json& claim : Items(spec, "volumeClaimTemplates")) {
    const std::string& name = Text(claim, "metadata", "name");
    volumes.push_back({{"name", name}, {"persistentVolumeClaim", {{"claimName", name}}}});
  }
  const Json claimed = volumes;
  for (const Json& volume : Items(pod, "volumes")) {
    if (FindItem(claimed, "name", Text(volume, "name")).is_null()) volumes.push_back(volume);
  }
  pod["volumes"] = std::move(volumes);
  return pod_template;
}

void CheckStatefulSet(Field set, const Json& /*old*/) {
  const Field spec = set["spec"];
  if (const Field policy = spec["podManagementPolicy"];
      !IsOneOf(policy.text(), {"OrderedReady", "Parallel"})) {
    policy.Invalid("must be 'OrderedReady' or 'Parallel'");
  }
  CheckStatefulStrategy(spec["updateStrategy"]);
  for (const std::string_view key : {"whenDeleted", "whenScaled"}) {
    spec["persistentVolumeClaimRetentionPolicy"][key].CheckOneOf({"Retain", "Delete"});
  }
  for (const Field claim : spec["volumeClaimTemplates"].items()) CheckClaimSpec(claim["spec"]);
  spec["replicas"].CheckNotNegative();
  spec["minReadySeconds"].CheckNotNegative();
  spec["ordinals"]["start"].CheckNotNegative();
  if (const Field service = spec["serviceName"]; !service.empty())
    service.Check(kube::CheckDnsLabel);
  CheckOwnSelector(spec["selector"], "statefulset");
  if (!CheckSelectsTemplate(spec)) spec["selector"].Invalid("");
  const Json pod_template = TemplateWithClaims(spec.json());
  CheckLongRunningTemplate(spec["template"].With(pod_template), "StatefulSet");
}

void CheckStatefulSetChange(Field set, const Json& old) {
  const Field spec = set["spec"];
  const auto changed = [&](std::string_view key) {
    return spec[key].json() != At(old, "spec", key);
  };
  if (std::ranges::any_of(
          Choices{"selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"},
          changed)) {
    spec.Forbidden(
        "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', "
        "'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and "
        "'minReadySeconds' are forbidden");
  }
}

void CheckDisruptionBudget(Field budget, const Json& /*old*/) {
  const Field spec = budget["spec"];
  if (spec["minAvailable"].present() && spec["maxUnavailable"].present()) {
    spec.Invalid("minAvailable and maxUnavailable cannot be both set");
  }
  for (const Field amount : {spec["minAvailable"], spec["maxUnavailable"]}) {
    CheckCountOrPercent(amount);
    CheckAtMost100Percent(amount);
  }
  CheckLabelSelector(spec["selector"]);
  spec["unhealthyPodEvictionPolicy"].CheckOneOfIfPresent({"AlwaysAllow", "IfHealthyBudget"});
}

void DefaultAutoscaler(Json& scaler) {
  SetDefault(&EnsureObject(scaler, "spec"), "minReplicas", 1);
}

// Fills in what the kinds of the apps group have in common.
KindRules AppsKind(KindRules rules) {
  rules.group = "apps";
  if (rules.prepare == nullptr) rules.prepare = PreparePodHolder;
  rules.check_status = CheckReplicaCounts;
  rules.warn = WarnOfPodHolder;
  if (rules.check_change == nullptr) rules.check_change = CheckSelectorUnchanged;
  return rules;
}

}  // namespace

std::vector<KindRules> WorkloadKinds() {
  return {
      AppsKind({.kind = "Deployment", .defaults = DefaultDeployment, .check = CheckDeployment}),
      AppsKind({.kind = "ReplicaSet", .defaults = DefaultReplicaSet, .check = CheckReplicaSet}),
      AppsKind({.kind = "DaemonSet",
                .defaults = DefaultDaemonSet,
                .prepare = PrepareDaemonSet,
                .check = CheckDaemonSet}),
      AppsKind({.kind = "StatefulSet",
                .metadata = {.name = kube::CheckDnsLabel},
                .defaults = DefaultStatefulSet,
                .check = CheckStatefulSet,
                .check_change = CheckStatefulSetChange}),
      {.group = "autoscaling", .kind = "HorizontalPodAutoscaler", .defaults = DefaultAutoscaler},
      {.group = "policy",
       .kind = "PodDisruptionBudget",
       .metadata = kBareMetadata,
       .check = CheckDisruptionBudget}};
}

}  // namespace arcsim::schema
