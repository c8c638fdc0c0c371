#include "controller/legacy/settings.h"

#include <fmt/format.h>

#include "controller/runtime/flags.h"
#include "core/base/text.h"

namespace arcsim::legacy {

Result<Settings> ReadSettings(const Process& process, const Traits& traits) {
  const auto env = [&](std::string_view name) { return Lookup(process.env, name); };
  Settings settings = {.traits = traits,
                       .leader_election_id = std::string(traits.leader_election_id),
                       .enterprise_url = env("GITHUB_ENTERPRISE_URL")};
  actions::Credentials& credentials = settings.credentials;
  credentials.token = env("GITHUB_TOKEN");
  credentials.installation_id = ParseInt(env("GITHUB_APP_INSTALLATION_ID")).value_or(0);
  credentials.private_key = env("GITHUB_APP_PRIVATE_KEY");
  std::int64_t app_id = ParseInt(env("GITHUB_APP_ID")).value_or(0);
  bool elects_leader = false;
  std::string log_level = "debug";
  Strings label_lists;

  runtime::Flags flags;
  flags.Add("enable-leader-election", &elects_leader);
  flags.Add("runner-image", &settings.runner_image);
  flags.Add("docker-image", &settings.docker_image);
  flags.Add("github-token", &credentials.token);
  flags.Add("github-app-id", &app_id);
  flags.Add("github-app-installation-id", &credentials.installation_id);
  flags.Add("github-app-private-key", &credentials.private_key);
  flags.Add("sync-period", &settings.sync_period);
  flags.Add("common-runner-labels", &label_lists);
  flags.Add("watch-namespace", &settings.watched_namespace);
  flags.Add("log-level", &log_level);
  flags.Accept<std::string>("metrics-addr");
  flags.Accept<Duration>("github-api-cache-duration");
  if (traits.has_newer_fields) {
    flags.Add("leader-election-id", &settings.leader_election_id);
    flags.Add("docker-registry-mirror", &settings.registry_mirror);
  }
  ARCSIM_TRY(flags.Parse(process.argv));

  credentials.app_id = std::to_string(app_id);
  if (!elects_leader) settings.leader_election_id.clear();
  settings.log_level = ParseLogLevel(log_level).value_or(LogLevel::kInfo);
  settings.common_labels = Split(Join(label_lists, ","), ',');
  std::erase(settings.common_labels, "");
  return settings;
}

Result<actions::Credentials> LoadCredentials(const Process& process, const Settings& settings) {
  actions::Credentials credentials = settings.credentials;
  if (!credentials.token.empty()) return actions::Credentials{.token = credentials.token};
  std::string& key = credentials.private_key;
  if (const auto file = process.files.find(key); file != process.files.end()) {
    key = file->second;
  } else if (key.empty() || key.starts_with('/')) {
    // If there is no file at that path, the text is used as the key itself.
    return Status::Error(fmt::format(
        "authentication failed: using private key of size {} ({}...): could not parse private key: "
        "Invalid Key: Key must be PEM encoded PKCS1 or PKCS8 private key",
        key.size(), key));
  }
  return credentials;
}

}  // namespace arcsim::legacy
