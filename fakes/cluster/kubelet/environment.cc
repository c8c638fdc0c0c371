#include "fakes/cluster/kubelet/environment.h"

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/kube/quantity.h"
#include "core/kube/selector.h"
#include "fakes/cluster/kubelet/image_rules.h"

namespace arcsim::cluster {
namespace {

std::string FieldValue(const Sandbox& sandbox, std::string_view path) {
  if (path.starts_with("status.podIP")) return sandbox.ip;
  if (path.starts_with("status.hostIP")) return sandbox.machine.ip;
  for (const std::string_view field : {"labels", "annotations"}) {
    const std::string prefix = fmt::format("metadata.{}", field);
    if (!path.starts_with(prefix)) continue;
    const Json& map = At(sandbox.pod.metadata(), field);
    if (path != prefix) return Text(map, Trim(path.substr(prefix.size()), "[']"));
    Strings lines;
    for (const auto& [key, value] : AsEntries(map))
      lines.push_back(key + "=" + Quote(AsText(value)));
    return Join(lines, "\n");
  }
  return kube::FieldText(sandbox.pod.json(), path);
}

std::string ResourceValue(const Sandbox& sandbox, const Json& selector, const std::string& own) {
  const std::string& name = Has(selector, "containerName") ? Text(selector, "containerName") : own;
  const Json* container = &FindItem(At(sandbox.pod.spec(), "containers"), "name", name);
  if (container->is_null()) {
    container = &FindItem(At(sandbox.pod.spec(), "initContainers"), "name", name);
  }
  const Strings path = Split(Text(selector, "resource"), '.');
  if (path.size() != 2) return "0";
  const Json* amount = &At(*container, "resources", path[0], path[1]);
  if (amount->is_null() && path[0] == "limits") {
    amount = &At(sandbox.machine.node_info.node().status(), "allocatable", path[1]);
  }
  const auto divisor = kube::Quantity::Of(At(selector, "divisor"));
  const std::int64_t unit = divisor.IsZero() ? 1000 : divisor.MilliValue();
  const std::int64_t millis = kube::Quantity::Of(*amount).MilliValue();
  return std::to_string(millis / unit + (millis % unit > 0 ? 1 : 0));
}

// Gives nothing for an optional key that is missing.
Result<std::optional<std::string>> KeyValue(const Sandbox& sandbox, ConfigKind kind,
                                            const Json& reference) {
  const bool optional = Flag(reference, "optional");
  ARCSIM_ASSIGN(StringMap data, ReadConfig(sandbox, kind, Text(reference, "name"), optional));
  const auto found = data.find(Text(reference, "key"));
  if (found != data.end()) return std::optional(std::move(found->second));
  if (optional) return std::optional<std::string>();
  return Status::Error(fmt::format("couldn't find key {} in {} {}/{}", Text(reference, "key"),
                                   kind == ConfigKind::kSecret ? "Secret" : "ConfigMap",
                                   sandbox.pod.ns(), Text(reference, "name")));
}

Result<std::optional<std::string>> VariableValue(const Sandbox& sandbox, const Json& container,
                                                 const Json& variable, const StringMap& earlier) {
  const Json& source = At(variable, "valueFrom");
  if (source.is_null()) return std::optional(ExpandVariables(Text(variable, "value"), earlier));
  if (Has(source, "secretKeyRef")) {
    return KeyValue(sandbox, ConfigKind::kSecret, At(source, "secretKeyRef"));
  }
  if (Has(source, "configMapKeyRef")) {
    return KeyValue(sandbox, ConfigKind::kConfigMap, At(source, "configMapKeyRef"));
  }
  return std::optional(DownwardValue(sandbox, source, Text(container, "name")));
}

Result<StringMap> Variables(const Sandbox& sandbox, const Json& container) {
  const Options& options = sandbox.machine.deps.options;
  StringMap env = {{"KUBERNETES_SERVICE_HOST", options.api_host},
                   {"KUBERNETES_SERVICE_PORT", std::to_string(options.api_port)}};
  for (const Json& source : Items(container, "envFrom")) {
    const bool secret = Has(source, "secretRef");
    const Json& reference = At(source, secret ? "secretRef" : "configMapRef");
    ARCSIM_ASSIGN(StringMap data,
                  ReadConfig(sandbox, secret ? ConfigKind::kSecret : ConfigKind::kConfigMap,
                             Text(reference, "name"), Flag(reference, "optional")));
    for (auto& [key, value] : data) env[Text(source, "prefix") + key] = std::move(value);
  }
  for (const Json& variable : Items(container, "env")) {
    ARCSIM_ASSIGN(auto value, VariableValue(sandbox, container, variable, env));
    if (value) env[Text(variable, "name")] = std::move(*value);
  }
  return env;
}

}  // namespace

Result<Launch> PrepareLaunch(const Sandbox& sandbox, const Json& container) {
  const auto& image_user = sandbox.machine.deps.options.image_user;
  Launch launch{.image = Text(container, "image"),
                .pod = sandbox.pod.shared(),
                .container = Text(container, "name")};
  ARCSIM_TRY(CheckRunAsNonRoot(sandbox.pod, container, image_user ? image_user(launch.image) : ""));
  ARCSIM_ASSIGN(launch.env, Variables(sandbox, container));
  for (const Json& word : Items(container, "command")) {
    launch.command.push_back(ExpandVariables(AsText(word), launch.env));
  }
  for (const Json& word : Items(container, "args")) {
    launch.args.push_back(ExpandVariables(AsText(word), launch.env));
  }
  // The runtime sets this one, so the kubelet does not expand it.
  launch.env.try_emplace("HOSTNAME", sandbox.hostname());
  return launch;
}

std::string ExpandVariables(std::string_view text, const StringMap& variables) {
  std::string expanded;
  while (true) {
    const std::size_t dollar = text.find('$');
    expanded += text.substr(0, dollar);
    if (dollar == std::string_view::npos) return expanded;
    text.remove_prefix(dollar);
    const std::size_t close = text.starts_with("$(") ? text.find(')') : std::string_view::npos;
    if (close == std::string_view::npos) {
      expanded += '$';
      text.remove_prefix(text.starts_with("$$") ? 2 : 1);
      continue;
    }
    const auto found = variables.find(text.substr(2, close - 2));
    expanded += found != variables.end() ? found->second : text.substr(0, close + 1);
    text.remove_prefix(close + 1);
  }
}

std::string DownwardValue(const Sandbox& sandbox, const Json& source,
                          const std::string& container_name) {
  if (Has(source, "resourceFieldRef")) {
    return ResourceValue(sandbox, At(source, "resourceFieldRef"), container_name);
  }
  return FieldValue(sandbox, Text(source, "fieldRef", "fieldPath"));
}

Result<StringMap> ReadConfig(const Sandbox& sandbox, ConfigKind kind, const std::string& name,
                             bool optional) {
  const KubeletDeps& deps = sandbox.machine.deps;
  const bool secret = kind == ConfigKind::kSecret;
  const auto object = (secret ? deps.secrets : deps.config_maps).Get({sandbox.pod.ns(), name});
  if (!object) {
    // No controller here creates the ConfigMap kube-root-ca.crt, but every pod's token volume names
    // it.
    if (!secret && name == "kube-root-ca.crt") return StringMap{{"ca.crt", deps.options.api_ca}};
    if (optional) return StringMap();
    return Status::Error(
        fmt::format("{} {} not found", secret ? "secret" : "configmap", Quote(name)));
  }
  StringMap data = secret ? StringMap() : ToStringMap(At(object->json(), "data"));
  for (const auto& [key, value] : Entries(object->json(), secret ? "data" : "binaryData")) {
    data[key] = DecodeBase64(AsText(value)).value_or("");
  }
  return data;
}

}  // namespace arcsim::cluster
