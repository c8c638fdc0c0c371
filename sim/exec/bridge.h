#pragma once

#include <map>
#include <set>
#include <string>

#include "core/net/process.h"
#include "core/net/real/http_server.h"
#include "sim/exec/name_server.h"
#include "sim/exec/network_namespace.h"

namespace arcsim::exec {

// Acts as every server that a sandboxed process can reach: any name, at any address, with or
// without TLS, and any HTTP proxy on the way to it. The requests go on to the pod's simulated
// network.
class Bridge final : private Transport {
 public:
  // The arguments outlive it. `own_port` is left for the process to listen on.
  Bridge(net::IoClock& clock, const NetworkNamespace& network,
         const net::CertificateAuthority& authority, Process& pod, int own_port);

  // To be called before the process starts.
  Status Open();

  // Whether the kernel still holds back some of a reply that the process has room for.
  bool HasUnsentBytes() const;

 private:
  class WatchedStream;

  Task<Result<Response>> Send(Request request) override;

  // A process dials only the ports that it has been told of, so those are opened as it is told.
  void OpenPortsIn(std::string_view text);
  void OpenPortsFor(const SharedJson& reply);
  Status Listen(int port);

  Task<> AnswerLookups(Descriptor port);
  Task<> AcceptOn(Descriptor port);
  Task<> Serve(Descriptor connection);
  const net::TlsContext& IdentityOf(const std::string& host);

  net::IoClock& clock_;
  const NetworkNamespace& network_;
  const net::CertificateAuthority& authority_;
  Process& pod_;
  int own_port_;
  std::set<int> ports_;
  // The descriptors of the connections that are being served.
  std::set<int> connections_;
  NameServer names_;
  std::map<std::string, net::TlsContext> identities_;
  TaskGroup tasks_;
};

}  // namespace arcsim::exec
