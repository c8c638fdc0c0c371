#pragma once

#include <optional>
#include <string>
#include <variant>

#include "sim/match/filter.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// Something that a scenario makes go wrong.
struct Fault {
  // On API requests or GitHub calls, as the filter's subject says.
  struct Traffic {
    Filter filter;
    Interference interference;
    // What follows once the server has done the work.
    bool kills_caller = false;
    Duration holds_caches{};
  };
  struct Pods {
    Filter filter;
    std::optional<Filter> running_job;
    // None is `reject`, which the node asks about as a pod arrives.
    std::optional<cluster::PodFault> strike;
    int exit_code = 1;
    std::string container;
  };
  struct Cancellation {
    Filter jobs;
  };
  struct Pulls {
    Pattern image;
  };
  struct CacheLag {
    Duration lag;
  };
  struct Forgetting {
    github::Memory memory;
  };
  struct RevokedToken {
    std::string token;
  };
  struct DeregistrationLag {
    Duration lag;
  };
  struct AssignedJobsSkew {
    int skew;
  };

  // Reads the value of a `fault` step. Throws InputError.
  static Fault Parse(const Node& node, const Strings& saved);

  std::variant<Traffic, Pods, Cancellation, Pulls, CacheLag, Forgetting, RevokedToken,
               DeregistrationLag, AssignedJobsSkew>
      effect;
  Location location;
  std::string name;
  // Its name, or else what it is, for the trace.
  std::string description;
  // It begins this long after its step, and then lets this many chances to strike go by.
  Duration after{};
  std::int64_t skip = 0;
  std::optional<Duration> lasts;
  std::optional<std::int64_t> times;
  // The scenario fails if it never strikes.
  bool must_strike = false;
};

}  // namespace arcsim::sim
