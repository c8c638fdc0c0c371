#include "fakes/schema/pod/environment.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/common_rules.h"

namespace arcsim::schema {
namespace {

constexpr std::string_view kOneSourceOnly = "may not have more than one field specified at a time";

void CheckKeyRef(Field reference) {
  reference["name"].Check(kube::CheckDnsSubdomain);
  reference["key"].RequireAndCheck(kube::CheckConfigKey);
}

void CheckValueFrom(Field source, bool has_value) {
  if (const Field ref = source["fieldRef"]; ref.present()) {
    CheckFieldRef(ref, DownwardTarget::kEnvironment);
  }
  if (const Field ref = source["resourceFieldRef"]; ref.present()) {
    CheckResourceFieldRef(ref, DownwardTarget::kEnvironment);
  }
  for (const Field ref : {source["configMapKeyRef"], source["secretKeyRef"]}) {
    if (ref.present()) CheckKeyRef(ref);
  }
  if (source.empty()) {
    source.Invalid(
        "",
        "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`");
  } else if (has_value) {
    source.Invalid("", "may not be specified when `value` is not empty");
  } else if (source.size() > 1) {
    source.Invalid("", kOneSourceOnly);
  }
}

void CheckEnvFrom(Field list) {
  for (const Field source : list.items()) {
    source["prefix"].CheckIfPresent(kube::CheckEnvVarName);
    int count = 0;
    for (const Field reference : {source["configMapRef"], source["secretRef"]}) {
      if (!reference.present()) continue;
      ++count;
      reference["name"].RequireAndCheck(CheckSubdomainPrefix);
    }
    if (count == 0) list.Invalid("", "must specify one of: `configMapRef` or `secretRef`");
    if (count > 1) list.Invalid("", kOneSourceOnly);
  }
}

// For a path such as metadata.labels['app'].
void CheckSubscriptedPath(Field reference, Field path, std::size_t bracket) {
  const std::string_view text = path.text();
  const std::string_view key = text.substr(bracket + 2, text.size() - bracket - 4);
  if (text.substr(0, bracket) == "metadata.annotations") {
    reference.Check(kube::CheckQualifiedName, Lower(key));
  } else if (text.substr(0, bracket) == "metadata.labels") {
    reference.Check(kube::CheckQualifiedName, key);
  } else {
    path.Invalid("error converting fieldPath: field label does not support subscript: " +
                 path.text());
  }
}

void CheckDivisor(Field divisor, const std::string& resource) {
  if (divisor.empty() || divisor.text() == "0") return;
  if (!resource.starts_with("limits.") && !resource.starts_with("requests.")) return;
  std::string name = resource.substr(resource.find('.') + 1);
  if (name == "cpu" && !IsOneOf(divisor.text(), {"1m", "1"})) {
    divisor.Invalid(resource, "only divisor's values 1m and 1 are supported with the cpu resource");
  }
  if (name == "ephemeral-storage") {
    name = "local ephemeral storage";
  } else if (name.starts_with("hugepages-")) {
    name = "hugepages";
  } else if (name != "memory") {
    return;
  }
  const std::string units = "1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei";
  if (Contains(" " + units + ",", " " + divisor.text() + ",")) return;
  divisor.Invalid(
      resource,
      fmt::format("only divisor's values {} are supported with the {} resource", units, name));
}

}  // namespace

void CheckEnvironment(Field container) {
  for (const Field variable : container["env"].items()) {
    variable["name"].RequireAndCheck(kube::CheckEnvVarName);
    if (const Field source = variable["valueFrom"]; source.present()) {
      CheckValueFrom(source, !variable["value"].empty());
    }
  }
  CheckEnvFrom(container["envFrom"]);
}

void CheckFieldRef(Field reference, DownwardTarget target) {
  const Field path = reference["fieldPath"];
  if (!path.Require()) return;
  const std::string& text = path.text();
  const std::size_t bracket = text.find("['");
  if (const std::string& version = reference["apiVersion"].text(); version != "v1") {
    path.Invalid("error converting fieldPath: unsupported pod version: " + version);
  } else if (text.ends_with("']") && bracket > 0 && bracket < text.size() - 3 && text.size() > 4) {
    CheckSubscriptedPath(reference, path, bracket);
  } else if (!IsOneOf(text, {"metadata.annotations", "metadata.labels", "metadata.name",
                             "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.host",
                             "spec.restartPolicy", "spec.serviceAccountName", "spec.schedulerName",
                             "status.phase", "status.hostIP", "status.hostIPs", "status.podIP",
                             "status.podIPs"})) {
    path.Invalid("error converting fieldPath: field label not supported: " + text);
  } else if (target == DownwardTarget::kVolume) {
    path.CheckOneOf({"metadata.annotations", "metadata.labels", "metadata.name",
                     "metadata.namespace", "metadata.uid"});
  } else if (text != "spec.host") {
    path.CheckOneOf({"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName",
                     "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP",
                     "status.podIPs"});
  }
}

void CheckResourceFieldRef(Field reference, DownwardTarget target) {
  const Field resource = reference["resource"];
  const std::string& name = resource.text();
  const bool has_container =
      target == DownwardTarget::kEnvironment || reference["containerName"].Require();
  if (has_container && !name.starts_with("limits.hugepages-") &&
      !name.starts_with("requests.hugepages-")) {
    resource.RequireOneOf({"limits.cpu", "limits.ephemeral-storage", "limits.memory",
                           "requests.cpu", "requests.ephemeral-storage", "requests.memory"});
  }
  CheckDivisor(reference["divisor"], name);
}

}  // namespace arcsim::schema
