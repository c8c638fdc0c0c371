#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "controller/github/client.h"
#include "controller/releases/client_traits.h"

namespace arcsim::actions {

// A controller's clients. Scale sets with the same URL, namespace, credentials and certificates
// share one, and so share its token and its lock. A client keeps the proxy it was made with.
class ClientPool {
 public:
  ClientPool(Process& process, releases::Release release);

  // Fails on bad credentials or a bad config URL.
  Result<std::shared_ptr<Client>> Get(const std::string& ns, ClientOptions options);

 private:
  using Key = std::tuple<std::string, std::string, Credentials, std::string, bool>;

  Process& process_;
  releases::Release release_;
  releases::ClientTraits traits_;
  std::map<Key, std::shared_ptr<Client>> clients_;
};

}  // namespace arcsim::actions
