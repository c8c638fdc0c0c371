#pragma once

#include <string>

#include "core/net/real/http_server.h"
#include "sim/commands/serve/api_router.h"
#include "sim/world/world.h"

namespace arcsim::serve {

// 0 takes any free port.
struct Ports {
  int kubernetes = 0;
  int github = 0;
};

// The two ports of a served world. They are bound before the scenario plays, so that a port which
// is in use is reported at once.
struct ReservedPorts {
  // Throws InputError.
  ReservedPorts(net::RealClock& clock, Ports ports);

  net::Acceptor kubernetes;
  net::Acceptor github;
};

// Turns on what real clients expect, such as managedFields and pod logs, and keeps a bad image tag
// from ending the server.
sim::WorldOptions OptionsForServing(sim::WorldOptions options);

// A world's API server over HTTPS and its GitHub over HTTP, on loopback, until destruction.
class ServedWorld {
 public:
  ServedWorld(net::RealClock& clock, sim::World& world, JobsApi& jobs, ReservedPorts ports);

  std::string kubernetes_origin() const { return kubernetes_.origin(); }
  std::string github_origin() const { return github_.origin(); }
  // In PEM.
  const std::string& ca() const { return authority_.certificate(); }
  // A cluster administrator's.
  const std::string& token() const { return token_; }

 private:
  net::CertificateAuthority authority_{"arcsim"};
  std::string token_;
  net::HttpServer github_;
  ApiRouter router_;
  net::HttpServer kubernetes_;
};

}  // namespace arcsim::serve
