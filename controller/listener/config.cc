#include "controller/listener/config.h"

#include <fmt/format.h>

#include "controller/github/vault.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::listener {
namespace {

using releases::ListenerTraits;

// Finds fields by their snake_case names, in a file of either spelling.
class ConfigFile {
 public:
  ConfigFile(const Json& json, bool snake_case) : json_(json), snake_case_(snake_case) {}

  const Json& operator[](std::string_view name) const {
    // Go ignores the case of keys, so camelCase is only the lack of underscores.
    const std::string wanted = snake_case_ ? std::string(name) : ReplaceAll(name, "_", "");
    for (const auto& [key, value] : AsEntries(json_)) {
      if (EqualIgnoringCase(key, wanted)) return value;
    }
    return Member(json_, wanted);
  }

 private:
  const Json& json_;
  bool snake_case_;
};

Config ReadFields(const ConfigFile& file) {
  return {.config_url = AsText(file["configure_url"]),
          .runner_set = {AsText(file["ephemeral_runner_set_namespace"]),
                         AsText(file["ephemeral_runner_set_name"])},
          .limits = {AsInt(file["min_runners"]), AsInt(file["max_runners"])},
          .scale_set_id = AsInt(file["runner_scale_set_id"]),
          .root_cas = AsText(file["server_root_ca"]),
          .log_level = AsText(file["log_level"]),
          .log_format = AsText(file["log_format"]),
          .metrics_address = AsText(file["metrics_addr"]),
          .metrics_endpoint = AsText(file["metrics_endpoint"]),
          .metrics = file["metrics"],
          .scaler = At(file["listener_config"], "scaler")};
}

Status CheckRequiredFields(const Config& config, char quote) {
  if (config.config_url.empty()) return Status::Error("GitHubConfigUrl is not provided");
  if (config.runner_set.ns.empty() || config.runner_set.name.empty()) {
    return Status::Error(fmt::format(
        "EphemeralRunnerSetNamespace {0}{1}{0} or EphemeralRunnerSetName {0}{2}{0} is missing",
        quote, config.runner_set.ns, config.runner_set.name));
  }
  if (config.scale_set_id == 0) {
    return Status::Error(fmt::format("RunnerScaleSetId {0}0{0} is missing", quote));
  }
  if (config.limits.max < config.limits.min) {
    return Status::Error(
        fmt::format("MinRunners {0}{1}{0} cannot be greater than MaxRunners {0}{2}{0}", quote,
                    config.limits.min, config.limits.max));
  }
  return {};
}

// Up to 0.11.0, the credentials have keys of their own and the App's id is a number.
Result<Config> ReadWithInlineCredentials(const ConfigFile& file) {
  Config config = ReadFields(file);
  ARCSIM_TRY(CheckRequiredFields(config, '\''));
  const std::int64_t app_id = AsInt(file["app_id"]);
  config.credentials = {.token = AsText(file["token"]),
                        .app_id = std::to_string(app_id),
                        .installation_id = AsInt(file["app_installation_id"]),
                        .private_key = AsText(file["app_private_key"])};
  const actions::Credentials& given = config.credentials;
  const bool has_app = app_id > 0 && !given.private_key.empty();
  if (has_app == given.token.empty()) return config;
  return Status::Error(fmt::format(
      "{} token length: '{}', appId: '{}', installationId: '{}', private key length: '{}",
      has_app ? "only one GitHub auth method supported at a time. Have both PAT and App auth:"
              : "GitHub auth credential is missing,",
      given.token.size(), app_id, given.installation_id, given.private_key.size()));
}

Result<Config> ReadWithAppConfig(const ConfigFile& file, const Json& json) {
  Config config = ReadFields(file);
  ARCSIM_TRY(CheckRequiredFields(config, '"'));
  if (!json.contains("github_token") && !json.contains("github_app_id")) {
    return Status::Error("AppConfig validation failed: missing app config");
  }
  config.credentials = actions::CredentialsFromJson(json);
  ARCSIM_TRY(config.credentials.Validate().WithContext("AppConfig validation failed"));
  return config;
}

Task<Result<Config>> ReadWithVault(Process& process, const ConfigFile& file) {
  if (const std::string& type = AsText(file["vault_type"]); type != "azure_key_vault") {
    co_return Status::Error("unsupported vault type: " + type);
  }
  const Json& azure = file["azure_key_vault"];
  const Json& proxy = At(azure, "proxy");
  const actions::AzureKeyVault vault{
      .url = Text(azure, "url"),
      .tenant_id = Text(azure, "tenant_id"),
      .client_id = Text(azure, "client_id"),
      .certificate_path = Text(azure, "certificate_path"),
      .proxy = {Text(proxy, "HTTPProxy"), Text(proxy, "HTTPSProxy"), Text(proxy, "NoProxy")}};
  ARCSIM_CO_TRY(vault.Validate(process).WithContext(
      "failed to create Azure Key Vault client: failed to validate config"));
  ARCSIM_CO_ASSIGN(
      const std::string secret,
      (co_await actions::ReadVaultSecret(process, vault, AsText(file["vault_lookup_key"])))
          .WithContext("failed to get app config from vault"));

  Config config = ReadFields(file);
  ARCSIM_CO_ASSIGN(config.credentials, actions::CredentialsFromVault(secret).WithContext(
                                           "failed to read app config from string"));
  ARCSIM_CO_TRY(CheckRequiredFields(config, '"').WithContext("config validation failed"));
  co_return config;
}

bool IsLogFormat(std::string_view format) { return format == "text" || format == "json"; }

// zap also takes a number: 0 is info, and lower is more verbose.
Result<LogLevel> ZapLevel(const Config& config) {
  if (!config.log_format.empty() && !IsLogFormat(config.log_format)) {
    return Status::Error("invalid log format specified");
  }
  if (config.log_level.empty()) return LogLevel::kDebug;
  if (const auto named = ParseLogLevel(config.log_level)) return *named;
  if (const auto number = ParseInt(config.log_level)) {
    return static_cast<LogLevel>(std::clamp<std::int64_t>(*number, -1, 2) + 1);
  }
  return Status::Error("failed to parse --log-level=" + config.log_level);
}

}  // namespace

Task<Result<Config>> ReadConfig(Process& process, ListenerTraits traits, std::string path) {
  const auto text = process.files.find(path);
  if (text == process.files.end()) {
    co_return Status::Error(fmt::format("open {}: no such file or directory", path));
  }
  ARCSIM_CO_ASSIGN(const Json json, ParseJson(text->second).WithContext("failed to decode config"));
  const ConfigFile file(json, traits.reads_snake_case_config);
  if (!traits.reads_app_config) {
    co_return ReadWithInlineCredentials(file).WithContext("failed to validate config");
  }
  if (!AsText(file["vault_type"]).empty()) co_return co_await ReadWithVault(process, file);
  co_return ReadWithAppConfig(file, json).WithContext("failed to validate configuration");
}

Result<LogLevel> ChooseLogLevel(const Config& config, const ListenerTraits& traits) {
  if (!traits.scaleset_listener) return ZapLevel(config).WithContext("NewLogger failed");
  const std::optional<LogLevel> level = ParseLogLevel(Lower(config.log_level));
  if (!level) return Status::Error("invalid log level: " + config.log_level);
  if (!IsLogFormat(config.log_format)) {
    return Status::Error("invalid log format: " + config.log_format);
  }
  return *level;
}

}  // namespace arcsim::listener
