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

// A real network for a program that takes itself to be in a pod. What it sends to its in-cluster
// API server goes to the cluster of `access`, with those credentials; the rest goes as it is.
class ClusterLink final : public Transport {
 public:
  // Throws InputError if the credentials cannot be used.
  ClusterLink(net::RealClock& clock, net::ClusterAccess access);

  // Gives the process the variables and files that lead it to this link's API server.
  void Furnish(Process& process) const;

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
