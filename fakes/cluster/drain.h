#pragma once

#include <string>

#include "core/client/client.h"

namespace arcsim::cluster {

// The flags of `kubectl drain`.
struct DrainOptions {
  // Evicts pods that have no controller too.
  bool force = false;
  bool delete_empty_dir_data = false;
  Duration timeout = 1h;
};

// Does what `kubectl drain` does: it cordons the node, evicts its pods side by side, asks again for
// as long as a disruption budget refuses, and waits until all are gone. `client` outlives the task.
Task<Status> Drain(kube::Client& client, std::string node, DrainOptions options);

}  // namespace arcsim::cluster
