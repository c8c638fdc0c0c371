#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "sim/history/state.h"

namespace arcsim::sim {

// A failure, and how long it has been happening.
struct Trouble {
  std::string message;
  Time first;
  Time last;
  std::int64_t count = 0;

  void Recur(Time now, const std::string& latest_message);
};

// A controller retries at least this often, so a failure that has been quiet for longer is over.
inline constexpr Duration kLongestRetry = 1100s;

// What the trace has shown to be going wrong, kept for as long as it may explain something.
class Evidence {
 public:
  struct FailingRequest {
    event::ApiRequest request;
    Trouble trouble;
  };
  // User, verb, group, resource, subresource and namespace.
  using RequestKind = std::array<std::string, 6>;

  void Observe(Time now, const event::Any& happened);

  // The API requests that were refused and have not succeeded since, less those that are routine.
  const std::map<RequestKind, FailingRequest>& failing_requests() const { return requests_; }
  // The latest such request from a pod about this namespace or the whole cluster.
  const FailingRequest* LatestFailingRequest(Time now, const std::string& ns) const;
  // The GitHub call for a scale set that has been failing for longest, as "operation: message".
  std::optional<Trouble> FailingCall(Time now, const std::string& scale_set) const;

  // Each of these is null if there is none.
  const Trouble* ReconcileError(Time now, const kube::Object& object) const;
  const Trouble* LastError(const kube::Key& pod) const;
  const Trouble* LastWarning(const kube::Object& object) const;
  // When GitHub last answered a poll for the scale set.
  std::optional<Time> LastPoll(const std::string& scale_set) const;

 private:
  using KindAndKey = std::pair<std::string, kube::Key>;

  void Note(Time now, const event::ApiRequest& request);
  void Note(Time now, const event::GitHubCall& call);
  void Note(Time now, const event::LogLine& line);
  void Note(Time now, const event::ObjectChanged& change);

  std::map<RequestKind, FailingRequest> requests_;
  std::map<std::pair<std::string, std::string>, Trouble> calls_;
  std::map<KindAndKey, Trouble> reconcile_errors_;
  std::map<KindAndKey, Trouble> warnings_;
  std::map<kube::Key, Trouble> pod_errors_;
  std::map<std::string, Time> polls_;
};

}  // namespace arcsim::sim
