#pragma once

#include <filesystem>
#include <string>

#include "core/net/real/socket.h"

namespace arcsim::net {

// How to reach an API server, and as whom: what one context of a kubeconfig says.
struct ClusterAccess {
  std::string server;  // An http or https URL, perhaps with a path.
  std::string proxy;
  ClientTls tls;
  std::string token;
  // Wins over `token`, and is to be read again now and then.
  std::filesystem::path token_file;
  std::string impersonated_user;
  Strings impersonated_groups;
  std::string ns;
};

// The current context, with the files that it names read in, but for the token file. Throws
// InputError, also for ways of signing in that need a plug-in.
ClusterAccess ReadKubeconfig(const std::filesystem::path& path);

// A kubeconfig whose one cluster, user and context are called `name`.
std::string FormatKubeconfig(const std::string& name, const std::string& server,
                             const std::string& ca, const std::string& token);

}  // namespace arcsim::net
