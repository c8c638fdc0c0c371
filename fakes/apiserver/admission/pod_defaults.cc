// The plug-ins that fill in a new pod from its ServiceAccount, PriorityClass and RuntimeClass.

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/net/process.h"
#include "fakes/apiserver/admission/plugins.h"

namespace arcsim::apiserver {
namespace {

constexpr std::string_view kTokenVolumePrefix = "kube-api-access-";

const Json& TokenProjection() {
  static const Json kProjection = Json::parse(R"({"defaultMode": 420, "sources": [
      {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
      {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
      {"downwardAPI": {"items": [
          {"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}}]}}]})");
  return kProjection;
}

void MountToken(Json& spec, Random& random) {
  std::string name;
  for (const Json& volume : Items(spec, "volumes")) {
    if (Text(volume, "name").starts_with(kTokenVolumePrefix)) name = Text(volume, "name");
  }
  const bool has_volume = !name.empty();
  if (!has_volume) name = std::string(kTokenVolumePrefix) + random.NameSuffix();

  bool mounted = false;
  for (const char* list : {"initContainers", "containers"}) {
    if (!Has(spec, list)) continue;
    for (Json& container : spec[list]) {
      if (Has(FindItem(At(container, "volumeMounts"), "mountPath", kServiceAccountFolder)))
        continue;
      static const SharedJson kMount =
          Share({{"mountPath", kServiceAccountFolder}, {"readOnly", true}});
      container["volumeMounts"].push_back(*kMount)["name"] = name;
      mounted = true;
    }
  }
  if (has_volume || !mounted) return;
  Json& volume = spec["volumes"].push_back(nullptr);
  volume["name"] = name;
  volume["projected"] = TokenProjection();
}

// The lowest of the classes that are marked as the default, or null.
SharedJson DefaultPriorityClass(Backend& backend) {
  SharedJson lowest;
  for (const SharedJson& candidate : backend.store.TableOf(kPriorityClasses).In("")) {
    if (!Flag(*candidate, "globalDefault")) continue;
    if (!lowest || Int(*candidate, "value") < Int(*lowest, "value")) lowest = candidate;
  }
  return lowest;
}

Status SetPriority(Backend& backend, const AdmissionRequest& admission, Json& spec) {
  const std::string name = Text(spec, "priorityClassName");
  const SharedJson found = name.empty() ? DefaultPriorityClass(backend)
                                        : backend.store.TableOf(kPriorityClasses).Find("", name);
  if (!found && !name.empty()) {
    return admission.Refuse(fmt::format("no PriorityClass with name {} was found", name));
  }
  const std::int64_t priority = found ? Int(*found, "value") : 0;
  const std::string policy = found ? Text(*found, "preemptionPolicy") : "PreemptLowerPriority";
  const auto refuse = [&](std::string_view what, const auto& given, const auto& computed) {
    return admission.Refuse(
        fmt::format("the {} ({}) must not be provided in pod spec; priority admission controller "
                    "computed {} from the given PriorityClass name",
                    what, given, computed));
  };
  if (Has(spec, "priority") && Int(spec, "priority") != priority) {
    return refuse("integer value of priority", Int(spec, "priority"), priority);
  }
  if (Has(spec, "preemptionPolicy") && Text(spec, "preemptionPolicy") != policy) {
    return refuse("string value of PreemptionPolicy", Text(spec, "preemptionPolicy"), policy);
  }
  if (found) spec["priorityClassName"] = Text(*found, "metadata", "name");
  spec["priority"] = priority;
  spec["preemptionPolicy"] = policy;
  return {};
}

Status AddRuntimeScheduling(const AdmissionRequest& admission, const Json& scheduling, Json& spec) {
  for (const auto& [key, value] : Entries(scheduling, "nodeSelector")) {
    const Json& own = At(spec, "nodeSelector", key);
    if (!own.is_null() && own != value) {
      return admission.Refuse(
          fmt::format("conflict: runtimeClass.scheduling.nodeSelector[{0}] = {1}; "
                      "pod.spec.nodeSelector[{0}] = {2}",
                      key, AsText(value), AsText(own)));
    }
    spec["nodeSelector"][key] = value;
  }
  for (const Json& toleration : Items(scheduling, "tolerations")) {
    Json& own = spec["tolerations"];
    if (std::find(own.begin(), own.end(), toleration) == own.end()) own.push_back(toleration);
  }
  return {};
}

}  // namespace

Status AdmitServiceAccount(Backend& backend, AdmissionRequest& admission) {
  if (!admission.Creates("pods")) return {};
  Json& spec = (*admission.object)["spec"];
  const std::string name =
      Has(spec, "serviceAccountName") ? Text(spec, "serviceAccountName") : "default";
  spec["serviceAccount"] = spec["serviceAccountName"] = name;
  const SharedJson account =
      backend.store.TableOf(kube::kServiceAccounts).Find(admission.call.ns(), name);
  if (!account) {
    return admission.Refuse(fmt::format("error looking up service account {}/{}: {}",
                                        admission.call.ns(), name,
                                        NotFound({"", "serviceaccount", name}).message()));
  }
  constexpr std::string_view kAutomount = "automountServiceAccountToken";
  if (At(Has(spec, kAutomount) ? spec : *account, kAutomount) != false)
    MountToken(spec, backend.random);
  if (!Has(spec, "imagePullSecrets") && Has(*account, "imagePullSecrets")) {
    spec["imagePullSecrets"] = At(*account, "imagePullSecrets");
  }
  return {};
}

Status AdmitPriority(Backend& backend, AdmissionRequest& admission) {
  if (!admission.Writes("pods")) return {};
  Json& spec = (*admission.object)["spec"];
  if (admission.old == nullptr) return SetPriority(backend, admission, spec);
  for (const char* field : {"priority", "preemptionPolicy"}) {
    if (!Has(spec, field) && Has(*admission.old, "spec", field))
      spec[field] = At(*admission.old, "spec", field);
  }
  return {};
}

Status ValidatePriority(Backend& backend, AdmissionRequest& admission) {
  if (admission.kind.name != kPriorityClassName) return {};
  if (admission.operation == Operation::kDelete) {
    if (!admission.name().starts_with("system-")) return {};
    return admission.Refuse("this is a system priority class and cannot be deleted");
  }
  if (!Flag(*admission.object, "globalDefault")) return {};
  const SharedJson present = DefaultPriorityClass(backend);
  if (!present) return {};
  const std::string& name = Text(*present, "metadata", "name");
  if (admission.old != nullptr && name == admission.name()) return {};
  return admission.Refuse(fmt::format(
      "PriorityClass {} is already marked as default. Only one default can exist", name));
}

Status AdmitDefaultTolerationSeconds(Backend& /*backend*/, AdmissionRequest& admission) {
  if (!admission.Writes("pods")) return {};
  static const Json kDefaults = Json::parse(R"([
      {"key": "node.kubernetes.io/not-ready", "operator": "Exists",
       "effect": "NoExecute", "tolerationSeconds": 300},
      {"key": "node.kubernetes.io/unreachable", "operator": "Exists",
       "effect": "NoExecute", "tolerationSeconds": 300}])");
  Json& pod = *admission.object;
  for (const Json& wanted : kDefaults) {
    const std::string& taint = Text(wanted, "key");
    const auto covers = [&](const Json& toleration) {
      const std::string& key = Text(toleration, "key");
      const std::string& effect = Text(toleration, "effect");
      return (key.empty() || key == taint) && (effect.empty() || effect == "NoExecute");
    };
    if (std::ranges::none_of(Items(pod, "spec", "tolerations"), covers))
      pod["spec"]["tolerations"].push_back(wanted);
  }
  return {};
}

Status AdmitRuntimeClass(Backend& backend, AdmissionRequest& admission) {
  if (!admission.Creates("pods")) return {};
  Json& spec = (*admission.object)["spec"];
  SharedJson runtime;
  if (Has(spec, "runtimeClassName")) {
    const std::string& name = Text(spec, "runtimeClassName");
    runtime = backend.store.TableOf(kRuntimeClasses).Find("", name);
    if (!runtime)
      return admission.Refuse(fmt::format("pod rejected: RuntimeClass {} not found", Quote(name)));
  }
  if (runtime && Has(*runtime, "overhead", "podFixed")) {
    const Json& overhead = At(*runtime, "overhead", "podFixed");
    spec.emplace("overhead", overhead);
    if (At(spec, "overhead") != overhead) {
      return admission.Refuse(
          "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");
    }
  } else if (Has(spec, "overhead")) {
    return admission.Refuse(
        "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead");
  }
  return runtime ? AddRuntimeScheduling(admission, At(*runtime, "scheduling"), spec) : Status();
}

}  // namespace arcsim::apiserver
