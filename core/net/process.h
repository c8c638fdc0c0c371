#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/net/http.h"
#include "core/runtime/clock.h"
#include "core/runtime/log.h"
#include "core/runtime/random.h"
#include "core/runtime/sync.h"

namespace arcsim {

// Where Kubernetes mounts a pod's `token`, `ca.crt` and `namespace`.
inline constexpr std::string_view kServiceAccountFolder =
    "/var/run/secrets/kubernetes.io/serviceaccount";

// A port that a program answers on.
struct Endpoint {
  int port = 0;
  Transport* handler = nullptr;
  std::string metrics_path;  // Where it gives Prometheus text, if it does.
};

// The port is open for as long as this is kept. Closing it cancels the requests being handled.
using OpenPort = std::shared_ptr<void>;

// All that a program can see of the world, simulated or real. It outlives the program's task.
struct Process {
  Clock& clock;
  Random random;
  Log log;
  // Reaches the API server, at KUBERNETES_SERVICE_HOST, and GitHub.
  Transport& network;
  // Set when the program is asked to stop, as by SIGTERM.
  Latch& stop;

  std::string hostname;
  // The container's command and then its args. A command line has at least one word.
  Strings argv;
  StringMap env;
  // The content of mounted files, by absolute path.
  StringMap files;
  std::function<Result<OpenPort>(Endpoint)> serve;
  // A program that runs outside the simulation sets this, to be told when a fault freezes it.
  std::function<void()> on_hang;
};

// Runs until it returns its exit code, or is killed by the cancelling of its task.
using Program = std::function<Task<int>(Process&)>;

}  // namespace arcsim
