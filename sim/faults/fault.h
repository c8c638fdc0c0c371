#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "sim/faults/conditions.h"
#include "sim/match/filter.h"

namespace arcsim::sim {

// Something that a scenario makes go wrong. Each kind of fault, which is a row in fault_kinds.cc,
// has one of the effects below, and FaultInjector carries them out.
struct Fault {
  // Changes what happens to API requests or GitHub calls, as the filter's subject says.
  struct OnRequests {
    Filter filter;
    RequestFault request_fault;
    // These two follow once the server has done the work.
    bool kills_caller = false;
    Duration holds_caches{};
  };
  // Does something to pods that exist, or as they appear or change.
  struct OnPods {
    Filter filter;
    std::optional<Filter> running_job;
    // Whether it waits for a pod to be Running.
    bool needs_running = true;
    // Returns false if the pod is in no state for it, and the fault then goes on waiting.
    std::function<bool(World& world, const kube::Key& pod)> act;
  };
  // Makes the node refuse pods as they arrive.
  struct RejectPods {
    Filter filter;
  };
  struct CancelJobs {
    Filter filter;
  };
  struct FailPulls {
    Pattern image;
  };
  // Does something to the world as the fault begins. There is nothing to heal.
  struct Once {
    std::function<void(World& world)> act;
  };
  // Changes the world's conditions for as long as the fault lasts.
  struct Lasting {
    std::function<void(Conditions& conditions)> add_to;
  };
  using Effect = std::variant<OnRequests, OnPods, RejectPods, CancelJobs, FailPulls, Once, Lasting>;

  // Reads the value of a `fault` step. Throws InputError.
  static Fault Parse(const Node& node, const Strings& saved);

  // Delays the watch events that programs get.
  static Lasting CacheLag(Duration lag);

  Effect effect;
  Location location;
  std::string name;
  // Its name, or else what it is, for the trace.
  std::string description;
  // The value of `do`, or else its main key, as in "crash", "revokeToken" or "forget: runners".
  std::string kind;
  // It begins this long after its step, and then ignores the first `skip` things that match.
  Duration after{};
  std::int64_t skip = 0;
  std::optional<Duration> lasts;
  std::optional<std::int64_t> times;
  // The scenario fails if nothing ever triggers it.
  bool required = false;
};

}  // namespace arcsim::sim
