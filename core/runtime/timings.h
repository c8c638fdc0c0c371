#pragma once

#include "core/runtime/random.h"

namespace arcsim {

// The delays of a world. The defaults belong to scenario format 1 and change only with a new
// format.
struct Timings {
  Delay kube_request = Delay::Uniform(4ms, 12ms);  // The round trip.
  // From a write until its watch event reaches a program. By default that is no later than the
  // reply to the write, so ARC's races with its own stale cache appear only in scenarios that ask
  // for them.
  Delay watch = Delay::Uniform(1ms, 2ms);
  Delay github_request = Delay::Uniform(100ms, 300ms);
  Delay assign = Delay::Uniform(1s, 3s);  // From a job's queueing to its offer to a scale set.
  Delay schedule = Delay::Uniform(10ms, 50ms);
  Delay node_provision = Delay::Uniform(60s, 90s);
  Delay image_pull = Delay::Uniform(8s, 12s);  // Once per node and image.
  Delay container_start = Delay::Uniform(1s, 2s);
  Delay runner_connect = Delay::Uniform(3s, 5s);
  Delay runner_exit = Delay::Uniform(2s, 4s);         // From a job's end to its runner's exit.
  Delay termination = Delay::Uniform(500ms, 1500ms);  // From containers' end to the pod's removal.
  Delay volume_provision = Delay::Uniform(2s, 6s);    // To make a volume for a claim.
};

}  // namespace arcsim
