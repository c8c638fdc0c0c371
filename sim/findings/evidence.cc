#include "sim/findings/evidence.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "sim/history/redact.h"

namespace arcsim::sim {
namespace {

template <class Key>
const Trouble* TroubleAt(const std::map<Key, Trouble>& troubles, const Key& key) {
  const auto found = troubles.find(key);
  return found != troubles.end() ? &found->second : nullptr;
}

// Programs look for what may not be there, and race each other, in the ordinary course of things.
bool IsRoutine(int code) { return code < 400 || code == 404 || code == 409 || code == 410; }

}  // namespace

void Trouble::Recur(Time now, const std::string& latest_message) {
  if (count++ == 0) first = now;
  last = now;
  message = RedactText(latest_message);
}

void Evidence::Observe(Time now, const event::Any& happened) {
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) Note(now, *request);
  if (const auto* call = std::get_if<event::GitHubCall>(&happened)) Note(now, *call);
  if (const auto* line = std::get_if<event::LogLine>(&happened)) Note(now, *line);
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) Note(now, *change);
}

void Evidence::Note(Time now, const event::ApiRequest& request) {
  if (IsRoutine(request.code) && requests_.empty()) return;
  const RequestKind kind = {request.user,     request.verb,        request.group,
                            request.resource, request.subresource, request.ns};
  if (IsRoutine(request.code)) {
    requests_.erase(kind);
    return;
  }
  FailingRequest& failing = requests_[kind];
  failing.request = request;
  failing.trouble.Recur(now, request.message);
}

void Evidence::Note(Time now, const event::GitHubCall& call) {
  if (call.code < 200 || call.code >= 300) {
    const std::string answer = call.code == 0 ? call.message : fmt::format("{} {}", call.code, call.message);
    calls_[{call.scale_set, call.operation}].Recur(now, call.operation + ": " + answer);
    return;
  }
  if (!calls_.empty()) calls_.erase({call.scale_set, call.operation});
  if (call.operation == "poll" || call.operation == "openSession") polls_[call.scale_set] = now;
}

void Evidence::Note(Time now, const event::LogLine& line) {
  if (line.level != LogLevel::kError) return;
  static const RE2 reconcile(R"((?s)Reconciler error \((\w+) ([^/ ]+)/([^ )]+)\): (.*))");
  KindAndKey object;
  std::string error;
  if (RE2::FullMatch(line.message, reconcile, &object.first, &object.second.ns, &object.second.name, &error)) {
    reconcile_errors_[object].Recur(now, error);
  }
  pod_errors_[{line.ns, line.pod}].Recur(now, line.message);
}

void Evidence::Note(Time now, const event::ObjectChanged& change) {
  const kube::Object object = Latest(change);
  if (change.resource == "events") {
    if (change.after == nullptr || Text(object.json(), "type") != "Warning") return;
    const Json& about = At(object.json(), "involvedObject");
    warnings_[{Text(about, "kind"), {Text(about, "namespace"), Text(about, "name")}}].Recur(
        now, Text(object.json(), "reason") + ": " + Text(object.json(), "message"));
  } else if (change.after == nullptr) {
    // A pod's errors stay, since they are why another of its name will be made.
    reconcile_errors_.erase({object.kind(), object.key()});
    warnings_.erase({object.kind(), object.key()});
  }
}

const Evidence::FailingRequest* Evidence::LatestFailingRequest(Time now, const std::string& ns) const {
  const FailingRequest* latest = nullptr;
  for (const auto& [kind, failing] : requests_) {
    const bool concerns = !failing.request.pod.empty() && (failing.request.ns.empty() || failing.request.ns == ns);
    if (!concerns || now - failing.trouble.last > kLongestRetry) continue;
    if (latest == nullptr || failing.trouble.last > latest->trouble.last) latest = &failing;
  }
  return latest;
}

std::optional<Trouble> Evidence::FailingCall(Time now, const std::string& scale_set) const {
  std::optional<Trouble> oldest;
  for (const auto& [kind, trouble] : calls_) {
    // Signing in is for no scale set in particular.
    if ((kind.first != scale_set && !kind.first.empty()) || now - trouble.last > kLongestRetry) continue;
    if (!oldest || trouble.first < oldest->first) oldest = trouble;
  }
  return oldest;
}

const Trouble* Evidence::ReconcileError(Time now, const kube::Object& object) const {
  const Trouble* error = TroubleAt(reconcile_errors_, {object.kind(), object.key()});
  return error != nullptr && now - error->last <= kLongestRetry ? error : nullptr;
}

const Trouble* Evidence::LastError(const kube::Key& pod) const { return TroubleAt(pod_errors_, pod); }

const Trouble* Evidence::LastWarning(const kube::Object& object) const {
  return TroubleAt(warnings_, {object.kind(), object.key()});
}

std::optional<Time> Evidence::LastPoll(const std::string& scale_set) const {
  const auto found = polls_.find(scale_set);
  return found != polls_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace arcsim::sim
