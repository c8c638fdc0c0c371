#include <fmt/format.h>

#include "controller/github/credentials.h"
#include "controller/names/keys.h"
#include "controller/scaleset/objects/listener_objects.h"
#include "controller/scaleset/objects/metadata.h"
#include "controller/scaleset/objects/secrets.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

using FieldNames = std::initializer_list<std::string_view>;

// The three ways in which a field of `listenerTemplate` is merged into the generated pod. Any field
// that is not listed below is ignored.

void ReplaceIfSet(const Json& from, FieldNames fields, Json& into) {
  for (const std::string_view field : fields) {
    if (Has(from, field)) into[field] = At(from, field);
  }
}

void ReplaceEvenIfUnset(const Json& from, FieldNames fields, Json& into) {
  for (const std::string_view field : fields) into.erase(field);
  ReplaceIfSet(from, fields, into);
}

void AppendItems(const Json& from, FieldNames fields, Json& into) {
  for (const std::string_view field : fields) {
    for (const Json& item : Items(from, field)) into[field].push_back(item);
  }
}

void MergeListenerContainer(const Json& from, Json& container) {
  ReplaceIfSet(from, {"image", "command"}, container);
  AppendItems(from, {"env", "envFrom", "args", "ports", "volumeMounts", "volumeDevices"},
              container);
  ReplaceEvenIfUnset(
      from,
      {"imagePullPolicy", "workingDir", "resources", "livenessProbe", "readinessProbe",
       "startupProbe", "lifecycle", "terminationMessagePath", "terminationMessagePolicy",
       "securityContext", "resizePolicy", "restartPolicy", "stdin", "stdinOnce", "tty"},
      container);
}

void MergeListenerTemplate(const Json& pod_template, Json& pod) {
  Json& metadata = pod["metadata"];
  metadata["labels"] = Overlaid(At(pod_template, "metadata", "labels"), metadata["labels"]);
  ReplaceIfSet(At(pod_template, "metadata"), {"annotations"}, metadata);

  const Json& from = At(pod_template, "spec");
  Json& spec = pod["spec"];
  Json& containers = spec["containers"];
  for (const Json& container : Items(from, "containers")) {
    if (Text(container, "name") != names::kListenerContainer) {
      containers.push_back(container);
    } else if (containers.size() == 1) {
      // ARC merges through a pointer that the first sidecar invalidates, so later settings are
      // lost.
      MergeListenerContainer(container, containers[0]);
    }
  }
  ReplaceIfSet(from, {"restartPolicy", "imagePullSecrets", "nodeSelector"}, spec);
  AppendItems(from, {"volumes"}, spec);
  ReplaceEvenIfUnset(from, {"initContainers", "ephemeralContainers", "resourceClaims"}, spec);
  ReplaceEvenIfUnset(from, {"terminationGracePeriodSeconds", "activeDeadlineSeconds"}, spec);
  ReplaceEvenIfUnset(from,
                     {"dnsPolicy", "dnsConfig", "hostname", "subdomain", "setHostnameAsFQDN",
                      "hostAliases", "hostNetwork", "enableServiceLinks", "readinessGates"},
                     spec);
  ReplaceEvenIfUnset(from,
                     {"hostPID", "hostIPC", "hostUsers", "shareProcessNamespace", "securityContext",
                      "runtimeClassName", "os"},
                     spec);
  ReplaceEvenIfUnset(
      from,
      {"nodeName", "affinity", "schedulerName", "tolerations", "priorityClassName", "priority",
       "preemptionPolicy", "overhead", "topologySpreadConstraints", "schedulingGates"},
      spec);
}

Result<std::int64_t> PortOfAddress(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  if (colon == std::string::npos) {
    return Status::Error(fmt::format("address {}: missing port in address", address));
  }
  return actions::ParseGoInt(address.substr(colon + 1));
}

Result<Json> NewListenerContainer(const Settings& settings, const Listener& listener) {
  Json container = {{"name", names::kListenerContainer},
                    {"image", Text(listener.spec(), "image")},
                    {"command", Strings{settings.listener_command}}};
  container["env"].push_back(
      {{"name", "LISTENER_CONFIG_PATH"}, {"value", "/etc/gha-listener/config.json"}});
  AppendProxyEnv(listener.github().proxy(), listener.proxy_key().name, container["env"]);
  container["volumeMounts"].push_back(
      {{"name", "listener-config"}, {"mountPath", "/etc/gha-listener"}, {"readOnly", true}});

  const std::string& address = settings.listener_metrics_address;
  if (address == "0" || address.empty()) return container;
  ARCSIM_ASSIGN(const std::int64_t port,
                PortOfAddress(address).WithContext(
                    "failed to convert metrics server address to container port"));
  container["ports"].push_back({{"name", "metrics"}, {"containerPort", port}, {"protocol", "TCP"}});
  return container;
}

}  // namespace

Result<Json> NewListenerPod(const Settings& settings, const Listener& listener) {
  ARCSIM_ASSIGN(Json container, NewListenerContainer(settings, listener));
  Json pod = NewObject(listener.key(), listener);
  pod["metadata"]["labels"] = AsEntries(listener.labels());
  Json& spec = pod["spec"] = {{"serviceAccountName", listener.name()},
                              {"restartPolicy", "Never"},
                              {"terminationGracePeriodSeconds", 60}};
  spec["containers"].push_back(std::move(container));
  spec["volumes"].push_back(
      {{"name", "listener-config"}, {"secret", {{"secretName", listener.config_key().name}}}});
  if (settings.traits.linux_listener) spec["nodeSelector"]["kubernetes.io/os"] = "linux";
  ReplaceIfSet(listener.spec(), {"imagePullSecrets"}, spec);
  if (Has(listener.spec(), "template")) MergeListenerTemplate(At(listener.spec(), "template"), pod);
  return pod;
}

}  // namespace arcsim::scaleset
