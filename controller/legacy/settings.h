#pragma once

#include <string>

#include "controller/github/credentials.h"
#include "controller/legacy/traits.h"
#include "controller/names/programs.h"
#include "core/net/process.h"

namespace arcsim::legacy {

// What the controller's flags and environment say.
struct Settings {
  Traits traits;
  std::string runner_image{names::kLegacyRunnerImage};
  std::string docker_image = "docker:dind";
  std::string registry_mirror;
  Strings common_labels;
  std::string watched_namespace;
  Duration sync_period = 10min;
  // Empty if there is no election.
  std::string leader_election_id;
  LogLevel log_level = LogLevel::kDebug;
  std::string enterprise_url;
  // The private key may still be the path of a file.
  actions::Credentials credentials;
};

// Fails for a command line that Go's flag package would refuse.
Result<Settings> ReadSettings(const Process& process, const Traits& traits);

// A token wins over an app, whose key is read from its file.
Result<actions::Credentials> LoadCredentials(const Process& process, const Settings& settings);

}  // namespace arcsim::legacy
