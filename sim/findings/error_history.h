#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "sim/findings/repeated_error.h"
#include "sim/history/state.h"

namespace arcsim::sim {

// The value under `key`, or null.
template <class Map>
const Map::mapped_type* FindIn(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found != map.end() ? &found->second : nullptr;
}

using KindAndKey = std::pair<std::string, kube::Key>;

// The errors in a trace: refused requests, failed GitHub calls, logged errors and Warning Events.
// Each is kept until the request succeeds or its object is removed.
class ErrorHistory {
 public:
  struct FailingRequest {
    event::ApiRequest request;
    RepeatedError error;
  };
  // User, verb, group, resource, subresource and namespace.
  using RequestKind = std::array<std::string, 6>;

  struct FailingCall {
    event::GitHubCall call;
    Occurrences occurrences;
  };
  // What has passed between GitHub and the scale sets of one name.
  struct GitHubActivity {
    // By operation: the calls that failed and have not succeeded since.
    std::map<std::string, FailingCall> failing_calls;
    // When GitHub last opened a session or answered a poll.
    std::optional<Time> last_answer;
    std::set<std::int64_t> jobs;  // Assigned or running.
    std::optional<Time> last_job_end;
  };

  // `state` already includes the event.
  void Observe(Time now, const event::Any& happened, const State& state);

  // The API requests that were refused and have not succeeded since, except routine refusals.
  const std::map<RequestKind, FailingRequest>& failing_requests() const { return requests_; }
  // Calls that get a token are for no scale set in particular, and are under "".
  const GitHubActivity& ActivityOf(const std::string& scale_set) const;

  // Each of these is null if there is none.
  const RepeatedError* ReconcileError(const kube::Object& object) const;
  const RepeatedError* LastWarning(const kube::Object& object) const;
  // The last error logged by the pod that now has this name.
  const RepeatedError* LastError(const kube::Key& pod) const;

 private:
  void Note(Time now, const event::ApiRequest& request, const State& state);
  void Note(Time now, const event::GitHubCall& call);
  void Note(Time now, const event::Job& job);
  void Note(Time now, const event::LogLine& line);
  void Note(Time now, const event::ObjectChanged& change);
  std::optional<Explanation> UnderlyingRefusal(Time now, const event::LogLine& line) const;

  std::map<RequestKind, FailingRequest> requests_;
  std::map<std::string, GitHubActivity> activity_;
  // By the ids of the jobs that are assigned or running.
  std::map<std::int64_t, GitHubActivity*> job_holders_;
  std::map<std::string, event::GitHubCall> last_failed_call_by_pod_;
  std::map<KindAndKey, RepeatedError> reconcile_errors_;
  std::map<KindAndKey, RepeatedError> warnings_;
  std::map<kube::Key, RepeatedError> pod_errors_;
};

Explanation ExplainFailedCall(const event::GitHubCall& call);
// The cause is about the user who made the request.
Explanation ExplainRefusedRequest(const event::ApiRequest& request);

}  // namespace arcsim::sim
