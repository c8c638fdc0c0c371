#include "fakes/schema/pod_security.h"

#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/apiserver/admission/plugins.h"

namespace arcsim::apiserver {
namespace {

using schema::SecurityPolicy;

schema::SecurityViolations Violations(const SecurityPolicy& policy, const Json& pod) {
  if (policy.level == SecurityPolicy::Level::kPrivileged) return {};
  return schema::CheckPodSecurity(policy, pod);
}

schema::FieldErrors CheckSecurityLabels(const Json& labels) {
  schema::FieldErrors errors;
  for (const char* mode : {"enforce", "audit", "warn"}) {
    const auto refuse = [&](const std::string& label, const char* why) {
      errors.push_back(schema::FieldError::Invalid(fmt::format("metadata.labels[{}]", label),
                                                   At(labels, label), why));
    };
    const std::string level_label = std::string("pod-security.kubernetes.io/") + mode;
    const std::string& level = Text(labels, level_label);
    if (Has(labels, level_label) && level != "privileged" && level != "baseline" &&
        level != "restricted") {
      refuse(level_label, "must be one of privileged, baseline, restricted");
    }
    const std::string version_label = level_label + "-version";
    const std::string& version = Text(labels, version_label);
    if (Has(labels, version_label) && version != "latest" &&
        !(version.starts_with("v1.") && ParseInt(version.substr(3)))) {
      refuse(version_label, R"(must be "latest" or "v1.x")");
    }
  }
  return errors;
}

void WarnOfExistingPods(Backend& backend, Call& call, const SecurityPolicy& policy) {
  std::map<std::string, Strings> pods_by_reasons;
  for (const SharedJson& pod : backend.store.TableOf(kube::kPods).In(call.info.name)) {
    const schema::SecurityViolations violations = Violations(policy, *pod);
    if (!violations.empty())
      pods_by_reasons[violations.reasons].push_back(Text(*pod, "metadata", "name"));
  }
  if (pods_by_reasons.empty()) return;
  call.Warn(
      fmt::format("existing pods in namespace {} violate the new PodSecurity enforce level {}",
                  Quote(call.info.name), Quote(policy.ToString())));
  for (const auto& [reasons, pods] : pods_by_reasons) {
    const std::size_t others = pods.size() - 1;
    const std::string more =
        others == 0 ? "" : fmt::format(" (and {} other pod{})", others, others == 1 ? "" : "s");
    call.Warn(fmt::format("{}{}: {}", pods.front(), more, reasons));
  }
}

Status CheckNamespaceSecurity(Backend& backend, AdmissionRequest& admission) {
  const Json& labels = At(*admission.object, "metadata", "labels");
  ARCSIM_TRY(schema::ToStatus(CheckSecurityLabels(labels), "", "Namespace", admission.name()));
  if (admission.old == nullptr) return {};
  const SecurityPolicy policy = schema::NamespacePolicy(labels, "enforce");
  if (policy != schema::NamespacePolicy(At(*admission.old, "metadata", "labels"), "enforce")) {
    WarnOfExistingPods(backend, admission.call, policy);
  }
  return {};
}

// Of what an update may change in a pod, only a new image has it checked again.
bool ChangesImages(const Json& pod, const Json& old) {
  for (const char* list : {"containers", "initContainers"}) {
    const auto image = [](const Json& container) { return Text(container, "image"); };
    if (!std::ranges::equal(Items(pod, "spec", list), Items(old, "spec", list), {}, image, image))
      return true;
  }
  return false;
}

// The pod template of a built-in workload, or null.
const Json& TemplateOf(const Json& object) {
  const std::string& kind = Text(object, "kind");
  if (kind == "PodTemplate") return At(object, "template");
  return At(kind == "CronJob" ? At(object, "spec", "jobTemplate") : object, "spec", "template");
}

}  // namespace

Status ValidatePodSecurity(Backend& backend, AdmissionRequest& admission) {
  if (admission.kind.custom || !admission.Writes(admission.kind.name)) return {};
  if (admission.Writes("namespaces")) return CheckNamespaceSecurity(backend, admission);
  const bool is_pod = admission.Writes("pods");
  const Json& pod = is_pod ? *admission.object : TemplateOf(*admission.object);
  if (pod.is_null() || (is_pod && admission.old != nullptr && !ChangesImages(pod, *admission.old)))
    return {};
  const SharedJson ns = backend.store.TableOf(kube::kNamespaces).Find("", admission.call.ns());
  if (!ns) return {};

  const Json& labels = At(*ns, "metadata", "labels");
  const auto complaint = [&](std::string_view mode) -> std::string {
    const SecurityPolicy policy = schema::NamespacePolicy(labels, mode);
    const schema::SecurityViolations violations = Violations(policy, pod);
    if (violations.empty()) return "";
    return fmt::format("PodSecurity {}: {}", Quote(policy.ToString()), violations.details);
  };
  if (const std::string refusal = is_pod ? complaint("enforce") : ""; !refusal.empty()) {
    return admission.Refuse("violates " + refusal);
  }
  if (const std::string warning = complaint("warn"); !warning.empty()) {
    admission.call.Warn("would violate " + warning);
  }
  return {};
}

}  // namespace arcsim::apiserver
