#include <fmt/format.h>

#include "controller/runtime/panic.h"
#include "controller/scaleset/objects/listener_objects.h"
#include "controller/scaleset/objects/metadata.h"
#include "controller/scaleset/objects/secrets.h"
#include "core/base/text.h"
#include "core/kube/go_text.h"

namespace arcsim::scaleset {
namespace {

// Writes a JSON object with its fields in the order given, as Go writes a struct.
class StructText {
 public:
  StructText& Add(std::string_view key, const Json& value) { return AddText(key, Dump(value)); }
  StructText& AddText(std::string_view key, std::string_view json) {
    fields_.push_back(fmt::format("{}:{}", Dump(key), json));
    return *this;
  }
  std::string text() const { return "{" + Join(fields_, ",") + "}"; }

 private:
  Strings fields_;
};

std::string MetricText(const Json& metric) {
  StructText text;
  text.Add("labels", At(metric, "labels"));
  Strings buckets;
  for (const Json& bound : Items(metric, "buckets")) {
    if (bound.is_number()) buckets.push_back(fmt::format("{}", bound.get<double>()));
  }
  if (!buckets.empty()) text.AddText("buckets", "[" + Join(buckets, ",") + "]");
  return text.text();
}

std::string MetricsText(const Json& metrics) {
  if (metrics.is_null()) return "null";
  StructText types;
  for (const auto& [type, declared] : AsEntries(metrics)) {
    StructText named;
    for (const auto& [name, metric] : AsEntries(declared)) named.AddText(name, MetricText(metric));
    types.AddText(type, named.text());
  }
  return types.text();
}

void AddVaultOrCredentials(const Listener& listener, const actions::Credentials& credentials,
                           StructText& config) {
  const Json& vault = listener.github().vault();
  config.Add("vault_type", Text(vault, "type"));
  config.Add("vault_lookup_key", vault.is_null() ? "" : listener.github().secret_name());
  if (vault.is_null()) {
    config.Add("github_app_id", credentials.app_id)
        .Add("github_app_installation_id", credentials.installation_id)
        .Add("github_app_private_key", credentials.private_key)
        .Add("github_token", credentials.token);
    return;
  }
  const Json& azure = At(vault, "azureKeyVault");
  if (azure.is_null()) throw runtime::Panic::NilPointer();
  config.AddText("azure_key_vault", StructText()
                                        .Add("tenant_id", Text(azure, "tenantId"))
                                        .Add("client_id", Text(azure, "clientId"))
                                        .Add("url", Text(azure, "url"))
                                        .Add("certificate_path", Text(azure, "certificatePath"))
                                        .text());
}

std::string ConfigText(const Settings& settings, const Listener& listener,
                       const actions::Credentials& credentials, const std::string& certificate) {
  const bool camel_case = settings.config_keys == ConfigKeys::kCamelCase;
  StructText config;
  const auto add = [&](std::string_view snake, std::string_view camel, const Json& value) {
    config.Add(camel_case ? camel : snake, value);
  };
  add("configure_url", "configureUrl", listener.github().url());
  if (settings.config_keys == ConfigKeys::kGitHubPrefixed) {
    AddVaultOrCredentials(listener, credentials, config);
  } else {
    add("app_id", "appID", ParseInt(credentials.app_id).value_or(0));
    add("app_installation_id", "appInstallationID", credentials.installation_id);
    add("app_private_key", "appPrivateKey", credentials.private_key);
    add("token", "token", credentials.token);
  }
  add("ephemeral_runner_set_namespace", "ephemeralRunnerSetNamespace", listener.scale_set().ns);
  add("ephemeral_runner_set_name", "ephemeralRunnerSetName", listener.runner_set_name());
  add("max_runners", "maxRunners", listener.max_runners());
  add("min_runners", "minRunners", listener.min_runners());
  add("runner_scale_set_id", "runnerScaleSetId", listener.scale_set_id());
  add("runner_scale_set_name", "runnerScaleSetName", listener.scale_set().name);
  add("server_root_ca", "serverRootCA", certificate);
  add("log_level", "logLevel", settings.log_level);
  add("log_format", "logFormat", settings.log_format);
  const bool serves = settings.listener_metrics_address != "0";
  add("metrics_addr", "metricsAddr", serves ? settings.listener_metrics_address : "");
  add("metrics_endpoint", "metricsEndpoint", serves ? settings.listener_metrics_path : "");
  if (!camel_case) config.AddText("metrics", MetricsText(At(listener.spec(), "metrics")));
  // Upstream's name for this key is not known. Only arcsim's own listener reads it.
  if (Has(listener.spec(), "listenerConfig")) {
    config.Add("listener_config", At(listener.spec(), "listenerConfig"));
  }

  return kube::EscapeHtmlInJson(config.text()) + "\n";
}

Status ValidateListenerConfig(const Listener& listener) {
  if (listener.github().url().empty()) return Status::Error("GitHubConfigUrl is not provided");
  if (listener.scale_set().ns.empty() || listener.runner_set_name().empty()) {
    return Status::Error(
        fmt::format("EphemeralRunnerSetNamespace {} or EphemeralRunnerSetName {} is missing",
                    Quote(listener.scale_set().ns), Quote(listener.runner_set_name())));
  }
  if (listener.scale_set_id() == 0) return Status::Error(R"(RunnerScaleSetId "0" is missing)");
  if (listener.max_runners() < listener.min_runners()) {
    return Status::Error(fmt::format(R"(MinRunners "{}" cannot be greater than MaxRunners "{}")",
                                     listener.min_runners(), listener.max_runners()));
  }
  return {};
}

}  // namespace

Result<Json> NewListenerConfig(const Settings& settings, const Listener& listener,
                               const actions::Credentials& credentials,
                               const std::string& certificate) {
  if (settings.traits.validates_listener_config) {
    ARCSIM_TRY(ValidateListenerConfig(listener).WithContext("invalid listener config"));
  }
  Json secret = NewObject(listener.config_key(), listener);
  ApplyResourceMeta(settings, At(listener.spec(), "configSecretMetadata"), secret);
  secret["data"] =
      EncodeSecretData({{"config.json", ConfigText(settings, listener, credentials, certificate)}});
  return secret;
}

}  // namespace arcsim::scaleset
