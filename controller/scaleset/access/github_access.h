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

// Finds an object's way to GitHub. Every call reads the credentials, proxy logins and certificates
// afresh, from the API server or a vault; only the clients made from them are kept.
class GitHubAccess {
 public:
  GitHubAccess(Process& process, kube::Client& kube, const releases::Release& release,
               const Settings& settings);

  Task<Result<GitHubClient>> ClientFor(GitHubSpec spec);
  Task<Result<actions::Credentials>> CredentialsOf(GitHubSpec spec);

 private:
  // Where credentials are kept: a vault, or else the Secrets of a namespace.
  struct Store {
    std::string ns;
    std::optional<actions::AzureKeyVault> vault;
  };

  // One or the other, by the release. Both leave out the config URL.
  Task<Result<actions::ClientOptions>> ResolveOptions(GitHubSpec spec);
  Task<Result<actions::ClientOptions>> ReadOptionsFromSecret(GitHubSpec spec);

  Task<Result<Store>> OpenStore(GitHubSpec spec);
  Task<Result<actions::Credentials>> ReadCredentials(const Store& store, std::string name);
  Task<Result<StringMap>> ReadProxyLogin(const Store& store, std::string name);
  Task<Result<StringMap>> ReadSecret(const Store& store, std::string name);
  Task<Result<std::string>> ReadVault(const Store& store, std::string name);
  Task<Status> ReadCertificates(GitHubSpec spec, actions::ClientOptions& options);

  Process& process_;
  kube::Client& kube_;
  const Settings& settings_;
  actions::ClientPool clients_;
};

// A Secret's credentials as releases with no resolver pass them on: unchecked, but for the numbers.
Result<actions::Credentials> UncheckedCredentials(const StringMap& data);

}  // namespace arcsim::scaleset
