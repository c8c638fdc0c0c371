#include "fakes/schema/pod/update.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/addresses.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/internal_form.h"
#include "fakes/schema/pod/containers.h"
#include "fakes/schema/pod/scheduling.h"
#include "fakes/schema/pod/security_context.h"
#include "fakes/schema/pod/spec.h"

namespace arcsim::schema {
namespace {

void CheckFixedAnnotations(Field pod, const Json& old) {
  const Field annotations = pod["metadata"]["annotations"];
  const Json& before = At(old, "metadata", "annotations");
  if (annotations.json() == before) return;
  const auto forbid = [annotations](std::string_view key, std::string_view change) {
    if (key.starts_with(kAppArmorPrefix)) {
      annotations.Key(key).Forbidden(fmt::format("may not {} AppArmor annotations", change));
    } else if (key == kMirrorAnnotation) {
      annotations.Key(key).Forbidden(fmt::format("may not {} mirror pod annotation", change));
    }
  };
  for (const auto& [key, value] : AsEntries(before)) {
    if (At(annotations.json(), key) != value) forbid(key, "remove or update");
  }
  for (const auto& [key, value] : AsEntries(annotations.json())) {
    if (!Has(before, key)) forbid(key, "add");
  }
  CheckPodAnnotations(annotations, pod["spec"]);
}

bool CheckSameContainers(Field containers, const Json& before) {
  if (containers.size() != before.size()) {
    containers.Forbidden("pod updates may not add or remove containers");
    return false;
  }
  for (const Field container : containers.items()) {
    container["image"].Require();
    CheckImageIsTrimmed(container);
  }
  return true;
}

bool CheckDeadlineOnlyShrinks(Field deadline, const Json& before) {
  if (!deadline.present()) {
    if (!before.is_null())
      deadline.Invalid(nullptr, "must not update from a positive integer to nil value");
    return true;
  }
  if (deadline.integer() < 0 || deadline.integer() > INT32_MAX) {
    deadline.CheckBetween(0, INT32_MAX);
    return false;
  }
  if (before.is_null() || deadline.integer() <= AsInt(before)) return true;
  deadline.Invalid("must be less than or equal to previous value");
  return false;
}

void CheckTolerationsOnlyGrow(Field tolerations, const Json& before) {
  for (const Json& earlier : AsItems(before)) {
    const auto is_same = [&earlier](const Json& now) {
      return std::ranges::all_of(
          Choices{"key", "operator", "value", "effect"},
          [&](std::string_view key) { return At(now, key) == At(earlier, key); });
    };
    if (std::ranges::none_of(AsItems(tolerations.json()), is_same)) {
      tolerations.Forbidden("existing toleration can not be modified except its tolerationSeconds");
      return;
    }
  }
  CheckTolerations(tolerations);
}

void CheckGatesOnlyShrink(Field gates, const Json& before) {
  for (const Field gate : gates.items()) {
    if (const Field name = gate["name"]; FindItem(before, "name", name.text()).is_null()) {
      name.Forbidden(
          fmt::format("only deletion is allowed, but found new scheduling gate '{}'", name.text()));
    }
  }
}

bool OnlyAddsRequirements(const Json& term, const Json& before) {
  if (before.empty()) return term.empty();
  return std::ranges::all_of(AsEntries(before), [&term](const auto& entry) {
    const Json::array_t& earlier = AsItems(entry.second);
    return std::ranges::mismatch(earlier, Items(term, entry.first)).in1 == earlier.end();
  });
}

// Until its scheduling gates are removed, a pod's choice of nodes may narrow.
void CheckPlacementOnlyNarrows(Field spec, const Json& before) {
  const Field selector = spec["nodeSelector"];
  for (const auto& [key, value] : Entries(before, "nodeSelector")) {
    if (At(selector.json(), key) == value) continue;
    selector.Invalid(selector.json(),
                     "only additions to spec.nodeSelector are allowed (no mutations or deletions)");
    break;
  }
  const Json::array_t& earlier =
      Items(before, "affinity", "nodeAffinity", kRequiredTerms, "nodeSelectorTerms");
  const Field terms = spec["affinity"]["nodeAffinity"][kRequiredTerms]["nodeSelectorTerms"];
  if (!earlier.empty() && earlier.size() != terms.size()) {
    terms.Invalid("no additions/deletions to non-empty NodeSelectorTerms list are allowed");
    return;
  }
  for (std::size_t index = 0; index < earlier.size(); ++index) {
    if (const Field term = terms.Item(index); !OnlyAddsRequirements(term.json(), earlier[index])) {
      term.Invalid("only additions are allowed (no mutations or deletions)");
    }
  }
}

// `spec` with everything that may change set back to what it was.
Json WithoutAllowedChanges(Json spec, const Json& before) {
  for (const std::string_view list : {"containers", "initContainers"}) {
    std::size_t index = 0;
    for (Json& container : FindItems(spec, list))
      CopyMember(Items(before, list)[index++], "image", container);
  }
  for (const std::string_view key : {"activeDeadlineSeconds", "schedulingGates", "tolerations"}) {
    CopyMember(before, key, spec);
  }
  if (!Has(before, "schedulingGates")) return spec;
  CopyMember(before, "nodeSelector", spec);
  Json& affinity = EnsureObject(spec, "affinity");
  CopyMember(At(before, "affinity"), "nodeAffinity", affinity);
  if (affinity.empty() && !Has(before, "affinity")) spec.erase("affinity");
  return spec;
}

void CheckTerminatedStay(Field statuses, const Json& old) {
  const Json::array_t& before = Items(old, "status", statuses.name());
  if (before.empty()) return;
  const bool ephemeral = statuses.name() == "ephemeralContainerStatuses";
  const std::string& policy = ephemeral ? "Never" : Text(old, "spec", "restartPolicy");
  if (policy == "Always") return;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const std::string& name = Text(before[index], "name");
    const Json& ended = At(before[index], "state", "terminated");
    if (ended.is_null() || (policy == "OnFailure" && Int(ended, "exitCode") != 0) ||
        IsSidecar(FindItem(At(old, "spec", "initContainers"), "name", name))) {
      continue;
    }
    if (const Json& now = FindItem(statuses.json(), "name", name);
        !now.is_null() && !Has(now, "state", "terminated")) {
      statuses.Item(index)["state"].Forbidden("may not be transitioned to non-terminated state");
    }
  }
}

void CheckOneIpPerFamily(Field ips, const Json& before) {
  if (ips.json() == before) return;
  std::set<bool> families;
  for (const Field ip : ips.items()) {
    ip.Check(CheckIp, ip["ip"].text());
    families.insert(Contains(ip["ip"].text(), ":"));
  }
  if (families.size() < ips.size())
    ips.Invalid("may specify no more than one IP for each IP family");
}

}  // namespace

void CheckPodChange(Field pod, const Json& old) {
  CheckFixedAnnotations(pod, old);
  const Field spec = pod["spec"];
  const Json& before = At(old, "spec");
  if (spec.json() == before || !CheckSameContainers(spec["containers"], At(before, "containers")) ||
      !CheckSameContainers(spec["initContainers"], At(before, "initContainers")) ||
      !CheckDeadlineOnlyShrinks(spec["activeDeadlineSeconds"],
                                At(before, "activeDeadlineSeconds"))) {
    return;
  }
  CheckTolerationsOnlyGrow(spec["tolerations"], At(before, "tolerations"));
  CheckGatesOnlyShrink(spec["schedulingGates"], At(before, "schedulingGates"));
  if (Has(before, "schedulingGates")) CheckPlacementOnlyNarrows(spec, before);

  const Json rest = WithoutAllowedChanges(spec.json(), before);
  if (rest == before) return;
  spec.Forbidden(
      "pod updates may not change fields other than `spec.containers[*].image`,"
      "`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only "
      "additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set "
      "to 1 if it was previously negative)\n" +
      InternalDiff(types::Named("core.v1.PodSpec"), before, rest));
}

void CheckPodStatus(Field pod, const Json& old) {
  CheckFixedAnnotations(pod, old);
  const Field status = pod["status"];
  const Json::array_t& stored = Items(old, "status", "conditions");
  for (const Field condition : status["conditions"].items()) {
    const auto is_kept = [&](const Json& known) { return known.IsSharedWith(condition.json()); };
    if (std::ranges::any_of(stored, is_kept)) continue;
    condition["Type"].Check(kube::CheckQualifiedName, Text(condition.json(), "type"));
  }
  status["nominatedNodeName"].CheckIfPresent(kube::CheckDnsSubdomain);
  if (const Field generation = status["observedGeneration"]; generation.integer() < 0) {
    generation.Invalid("must be a non-negative integer");
  }
  if (const Field qos = status["qosClass"]; qos.present())
    qos.CheckUnchanged(At(old, "status", "qosClass"));
  for (const std::string_view list :
       {"containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses"}) {
    CheckTerminatedStay(status[list], old);
  }
  CheckOneIpPerFamily(status["podIPs"], At(old, "status", "podIPs"));
  const Field host_ips = status["hostIPs"];
  if (const Field first = host_ips.Item(0)["ip"];
      !host_ips.empty() && first.text() != status["hostIP"].text()) {
    first.Invalid("must be equal to `hostIP`");
  }
  CheckOneIpPerFamily(host_ips, At(old, "status", "hostIPs"));
}

}  // namespace arcsim::schema
