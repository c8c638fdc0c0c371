#include "controller/github/client_pool.h"

namespace arcsim::actions {

ClientPool::ClientPool(Process& process, releases::Release release)
    : process_(process),
      release_(std::move(release)),
      traits_(releases::ClientTraitsOf(release_)) {}

Result<std::shared_ptr<Client>> ClientPool::Get(const std::string& ns, ClientOptions options) {
  ARCSIM_TRY(options.credentials.Validate().WithContext("failed to validate app config"));
  Key key{options.config_url, ns, options.credentials, options.root_cas,
          traits_.client_per_proxy_setting && !options.proxy.empty()};
  if (const auto known = clients_.find(key); known != clients_.end()) return known->second;
  ARCSIM_ASSIGN(std::shared_ptr<Client> client,
                Client::Create(process_, release_, std::move(options)));
  clients_.emplace(std::move(key), client);
  return client;
}

}  // namespace arcsim::actions
