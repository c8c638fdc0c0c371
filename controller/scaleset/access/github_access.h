#pragma once

#include <memory>
#include <optional>

#include "controller/github/client_pool.h"
#include "controller/github/vault.h"
#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"
#include "core/client/client.h"

namespace arcsim::scaleset {

using GitHubClient = std::shared_ptr<actions::Client>;

// Makes the GitHub client for an object. Every call reads the credentials, proxy logins and
// certificates again, from the API server or a vault; only the clients are cached.
class GitHubAccess {
 public:
  GitHubAccess(Process& process, kube::Client& kube, const releases::Release& release,
               const Settings& settings);

  Task<Result<GitHubClient>> ClientFor(GitHubSpec spec);
  Task<Result<actions::Credentials>> CredentialsOf(GitHubSpec spec);

 private:
  // Where credentials are kept: a vault, or else the Secrets of a namespace.
  struct SecretStore {
    std::string ns;
    std::optional<actions::AzureKeyVault> vault;
  };

  // The trait secretResolver chooses between these two. Neither sets the config URL.
  Task<Result<actions::ClientOptions>> ResolveOptions(GitHubSpec spec);
  Task<Result<actions::ClientOptions>> ReadOptionsFromSecret(GitHubSpec spec);

  Task<Result<SecretStore>> OpenStore(GitHubSpec spec);
  Task<Result<actions::Credentials>> ReadCredentials(const SecretStore& store, std::string name);
  Task<Result<StringMap>> ReadProxyLogin(const SecretStore& store, std::string name);
  Task<Result<StringMap>> ReadSecret(const SecretStore& store, std::string name);
  Task<Result<std::string>> ReadVault(const SecretStore& store, std::string name);
  Task<Status> ReadCertificates(GitHubSpec spec, actions::ClientOptions& options);

  Process& process_;
  kube::Client& kube_;
  const Settings& settings_;
  actions::ClientPool clients_;
};

// Reads a Secret's credentials as releases without secretResolver do for a listener: it checks only
// that the ids are numbers.
Result<actions::Credentials> UncheckedCredentials(const StringMap& data);

}  // namespace arcsim::scaleset
