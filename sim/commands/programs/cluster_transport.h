#pragma once

#include <filesystem>
#include <string>

#include "core/net/process.h"
#include "core/net/real/http_client.h"
#include "core/net/real/kubeconfig.h"

namespace arcsim::programs {

// The cluster that `kubeconfig` names, or else env KUBECONFIG, or else a pod's own environment and
// files. It never falls back on ~/.kube/config: a controller deletes things. Throws InputError.
net::ClusterAccess FindCluster(const std::string& kubeconfig, const StringMap& env,
                               const std::filesystem::path& account_folder = kServiceAccountFolder);

// The real network, for a program that uses the in-cluster configuration. Its requests to the API
// server are sent to the cluster of `access`, with those credentials. Others are sent unchanged.
class ClusterTransport final : public Transport {
 public:
  // Throws InputError if the credentials cannot be used.
  ClusterTransport(net::RealClock& clock, net::ClusterAccess access);

  // Gives the process the environment and ServiceAccount files that a pod would have.
  void SetInClusterConfig(Process& process) const;

  Task<Result<Response>> Send(Request request) override;

 private:
  void ReadTokenFile();
  void AddCredentials(Params& headers);

  Clock& clock_;
  net::ClusterAccess access_;
  Url server_;
  std::shared_ptr<const Dialing> dialing_;
  Time token_read_;
  net::HttpClient client_;
};

}  // namespace arcsim::programs
