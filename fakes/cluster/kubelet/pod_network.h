#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// The addresses of pods and the ports that their programs have open. As a Transport it reaches
// those ports, by a pod's IP or through a Service.
class PodNetwork final : public Transport {
 public:
  // An open port. Closing it resets the calls that it is handling.
  class Port {
   public:
    Port(PodNetwork& network, std::string ip, PodEndpoint place);
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;
    ~Port() { Close(); }

    void Close();
    // From now on, calls are accepted and never answered.
    void Freeze();

   private:
    friend class PodNetwork;
    class Call;

    PodNetwork* network_;  // Null once closed.
    std::string ip_;
    PodEndpoint place_;
    bool frozen_ = false;
    std::list<Call*> calls_;
  };

  explicit PodNetwork(ControlPlane& plane);

  std::string TakeAddress();
  void ReturnAddress(const std::string& ip) { addresses_.erase(ip); }
  // The port must not outlive the network.
  Result<std::shared_ptr<Port>> Listen(const std::string& ip, PodEndpoint place);
  std::vector<PodEndpoint> Endpoints() const;
  std::uint64_t endpoint_changes() const { return endpoint_changes_; }

  Task<Result<Response>> Send(Request request) override;

 private:
  Result<Port*> Dial(const std::string& host, int port) const;
  Result<Port*> DialService(const kube::Key& key, int port) const;

  Clock& clock_;
  kube::Informer& pods_;
  kube::Informer& services_;
  std::uint64_t endpoint_changes_ = 0;
  std::uint32_t addresses_given_ = 0;
  std::set<std::string> addresses_;
  std::map<std::pair<std::string, int>, Port*> ports_;
};

}  // namespace arcsim::cluster
