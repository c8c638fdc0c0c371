#pragma once

#include <set>
#include <string>

#include "sim/world/world.h"

namespace arcsim::sim {

// The settings of a world that faults change for as long as they last. Faults may overlap, so these
// are worked out anew from all active faults whenever one begins or ends.
struct Conditions {
  void ApplyTo(World& world, const Conditions& previous) const {
    world.pod_network().SetWatchLag(cache_lag);
    world.github().SetDeregistrationLag(deregistration_lag);
    world.github().SetAssignedJobsSkew(assigned_jobs_skew);
    for (const std::string& token : previous.revoked_tokens)
      world.github().SetRevoked(token, false);
    for (const std::string& token : revoked_tokens) world.github().SetRevoked(token, true);
  }

  Duration cache_lag{};
  Duration deregistration_lag{};
  int assigned_jobs_skew = 0;
  std::set<std::string> revoked_tokens;
};

}  // namespace arcsim::sim
