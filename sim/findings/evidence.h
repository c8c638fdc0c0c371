#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "sim/findings/trouble.h"
#include "sim/history/state.h"

namespace arcsim::sim {

// The value under `key`, or null.
template <class Map>
const Map::mapped_type* FindIn(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found != map.end() ? &found->second : nullptr;
}

using KindAndKey = std::pair<std::string, kube::Key>;

// What the trace has shown to be going wrong, kept for as long as it may explain something.
class Evidence {
 public:
  struct FailingRequest {
    event::ApiRequest request;
    Trouble trouble;
  };
  // User, verb, group, resource, subresource and namespace.
  using RequestKind = std::array<std::string, 6>;

  // What has passed between GitHub and the scale sets of one name.
  struct Traffic {
    // By operation: the calls that failed and have not succeeded since.
    std::map<std::string, Trouble> failing_calls;
    // When GitHub last opened a session or answered a poll.
    std::optional<Time> heard;
    std::set<std::int64_t> jobs;  // Assigned or running.
    std::optional<Time> job_ended;
  };

  // `state` already includes the event.
  void Observe(Time now, const event::Any& happened, const State& state);

  // The API requests that were refused and have not succeeded since, less those that are routine.
  const std::map<RequestKind, FailingRequest>& failing_requests() const { return requests_; }
  // Signing in is for no scale set in particular, and comes under "".
  const Traffic& TrafficOf(const std::string& scale_set) const;

  // Each of these is null if there is none.
  const Trouble* ReconcileError(const kube::Object& object) const;
  const Trouble* LastWarning(const kube::Object& object) const;
  // Of the pod that now has this name.
  const Trouble* LastError(const kube::Key& pod) const;

 private:
  void Note(Time now, const event::ApiRequest& request, const State& state);
  void Note(Time now, const event::GitHubCall& call);
  void Note(Time now, const event::Job& job);
  void Note(Time now, const event::LogLine& line);
  void Note(Time now, const event::ObjectChanged& change);
  std::string RefusalBehind(Time now, const event::LogLine& line) const;

  std::map<RequestKind, FailingRequest> requests_;
  std::map<std::string, Traffic> traffic_;
  StringMap failed_call_of_pod_;
  std::map<KindAndKey, Trouble> reconcile_errors_;
  std::map<KindAndKey, Trouble> warnings_;
  std::map<kube::Key, Trouble> pod_errors_;
};

}  // namespace arcsim::sim
