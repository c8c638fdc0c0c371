#include "fakes/addons/addons.h"

#include <fmt/format.h>

#include "core/base/yaml.h"
#include "fakes/addons/programs.h"

namespace arcsim::addons {
namespace {

constexpr std::string_view kImagePrefix = "arcsim.dev/addons/";

using Body = std::function<Task<Status>(Process&, kube::Client&)>;

Task<int> Main(Body body, Process& process) {
  Result<kube::ClientConfig> config = kube::InClusterConfig(process);
  Status outcome = config.status();
  if (config.ok()) {
    config->user_agent = process.argv.front();
    kube::Client client(process.clock, process.network, *std::move(config));
    outcome = co_await body(process, client);
  }
  if (!outcome.ok()) process.log.Error("unable to start", outcome);
  co_return outcome.ok() ? 0 : 1;
}

Json Manifest(const kube::Resource& resource, const kube::Key& key, Json fields = nullptr) {
  fields["apiVersion"] = resource.api_version();
  fields["kind"] = resource.kind;
  fields["metadata"]["name"] = key.name;
  if (resource.namespaced) fields["metadata"]["namespace"] = key.ns;
  return fields;
}

Json DeploymentSpec(const std::string& name, const Json& labels) {
  const Json container = {{"name", name}, {"image", fmt::format("{}{}:1", kImagePrefix, name)}};
  return {{"selector", {{"matchLabels", labels}}},
          {"template",
           {{"metadata", {{"labels", labels}}},
            {"spec", {{"serviceAccountName", name}, {"containers", Json::array({container})}}}}}};
}

}  // namespace

const Strings& Names() {
  static const Strings kNames = {"gitops", "irsa", "olm", "secrets-store"};
  return kNames;
}

std::vector<Json> Manifests(std::string_view name) {
  static const Json kAddons = ParseYamlValue(ManifestText(), "manifests.yaml");
  const Json& addon = At(kAddons, name);
  ARCSIM_CHECK(addon.is_object());
  const kube::Key key{Text(addon, "namespace"), std::string(name)};
  const Json labels = {{"arcsim.dev/addon", key.name}};
  const Json role = {
      {"apiGroup", kube::kClusterRoles.group}, {"kind", "ClusterRole"}, {"name", key.name}};
  const Json account = {{"kind", "ServiceAccount"}, {"name", key.name}, {"namespace", key.ns}};

  std::vector<Json> manifests = Items(addon, "objects");
  manifests.push_back(Manifest(kube::kNamespaces, {.name = key.ns}));
  manifests.push_back(Manifest(kube::kServiceAccounts, key));
  manifests.push_back(Manifest(kube::kClusterRoles, key, {{"rules", At(addon, "rules")}}));
  manifests.push_back(Manifest(kube::kClusterRoleBindings, key,
                               {{"roleRef", role}, {"subjects", Json::array({account})}}));
  if (Has(addon, "port")) {
    const Json port = {{"port", At(addon, "port")}, {"targetPort", kServicePort}};
    manifests.push_back(Manifest(
        kube::kServices, key, {{"spec", {{"selector", labels}, {"ports", Json::array({port})}}}}));
  }
  manifests.push_back(
      Manifest(kube::kDeployments, key, {{"spec", DeploymentSpec(key.name, labels)}}));
  return manifests;
}

std::optional<Program> FindProgram(std::string_view image, IsDeclared is_declared) {
  if (!image.starts_with(kImagePrefix)) return std::nullopt;
  image.remove_prefix(kImagePrefix.size());
  const std::string_view name = image.substr(0, image.find(':'));
  Body body;
  if (name == "irsa") body = RunIrsa;
  if (name == "olm") body = RunOlm;
  if (name == "secrets-store") body = RunSecretsStore;
  if (name == "gitops") {
    body = [is_declared = std::move(is_declared)](Process& process, kube::Client& client) {
      return RunGitops(process, client, is_declared);
    };
  }
  if (!body) return std::nullopt;
  return std::bind_front(Main, std::move(body));
}

}  // namespace arcsim::addons
