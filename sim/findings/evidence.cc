#include "sim/findings/evidence.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

// Programs look for what may not be there, and race each other, in the ordinary course of things.
bool IsRoutine(const event::ApiRequest& request) {
  return request.code < 400 || request.code == 404 || request.code == 409 || request.code == 410;
}

// ARC learns that a runner has finished, or is still busy, from a refusal.
bool IsRoutine(const event::GitHubCall& call) {
  return (call.code >= 200 && call.code < 300) ||
         (call.operation == "getRunner" && call.code == 404) ||
         (call.operation == "removeRunner" && call.code == 400);
}

// A pod's rights are taken away along with it, while it may still be at work.
bool IsFromDepartingPod(const event::ApiRequest& request, const State& state) {
  const auto account = ServiceAccountOf(request.user);
  const kube::Object* pod = account ? state.Find("Pod", {account->ns, request.pod}) : nullptr;
  return pod != nullptr && pod->IsBeingDeleted();
}

}  // namespace

void Evidence::Observe(Time now, const event::Any& happened, const State& state) {
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) Note(now, *request, state);
  if (const auto* call = std::get_if<event::GitHubCall>(&happened)) Note(now, *call);
  if (const auto* job = std::get_if<event::Job>(&happened)) Note(now, *job);
  if (const auto* line = std::get_if<event::LogLine>(&happened)) Note(now, *line);
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) Note(now, *change);
}

void Evidence::Note(Time now, const event::ApiRequest& request, const State& state) {
  if (IsRoutine(request) && requests_.empty()) return;
  const RequestKind kind = {request.user,     request.verb,        request.group,
                            request.resource, request.subresource, request.ns};
  if (IsRoutine(request)) {
    requests_.erase(kind);
  } else if (!IsFromDepartingPod(request, state)) {
    FailingRequest& failing = requests_[kind];
    failing.request = request;
    failing.trouble.Recur(now, request.message);
  }
}

void Evidence::Note(Time now, const event::GitHubCall& call) {
  Traffic& traffic = traffic_[call.scale_set];
  if (!IsRoutine(call)) {
    const std::string failure =
        call.code == 0 ? fmt::format("the call {} to GitHub is {}", call.operation, call.message)
                       : fmt::format("GitHub answers the call {} with {} {}", call.operation,
                                     call.code, call.message);
    traffic.failing_calls[call.operation].Recur(now, failure);
    failed_call_of_pod_[call.pod] = failure;
    return;
  }
  traffic.failing_calls.erase(call.operation);
  if (call.operation == "poll" || call.operation == "openSession") traffic.heard = now;
}

void Evidence::Note(Time now, const event::Job& job) {
  if (job.assigned && !job.completed) {
    traffic_[job.scale_set].jobs.insert(job.id);
    return;
  }
  // A job that is queued again no longer says which scale set had it.
  for (auto& [name, traffic] : traffic_) {
    if (traffic.jobs.erase(job.id) > 0) traffic.job_ended = now;
  }
}

void Evidence::Note(Time now, const event::LogLine& line) {
  if (line.level != LogLevel::kError) return;
  static const RE2 reconcile(R"((?s)Reconciler error \((\w+) ([^/ ]+)/([^ )]+)\): (.*))");
  const std::string beneath = RefusalBehind(now, line);
  KindAndKey object;
  std::string error;
  if (RE2::FullMatch(line.message, reconcile, &object.first, &object.second.ns, &object.second.name,
                     &error)) {
    reconcile_errors_[object].Recur(now, error, beneath);
  }
  pod_errors_[{line.ns, line.pod}].Recur(now, line.message, beneath);
}

// Some of ARC's errors name what could not be had, and leave out what the server said.
std::string Evidence::RefusalBehind(Time now, const event::LogLine& line) const {
  if (Contains(line.message, "giving up after")) return Lookup(failed_call_of_pod_, line.pod);
  for (const auto& [kind, failing] : requests_) {
    const event::ApiRequest& request = failing.request;
    if (request.pod == line.pod && now - failing.trouble.last < 1s &&
        Contains(line.message, Quote(request.ns + "/" + request.name)) &&
        !Contains(line.message, request.message)) {
      return request.message;
    }
  }
  return "";
}

void Evidence::Note(Time now, const event::ObjectChanged& change) {
  if (change.resource == "events") {
    if (change.after == nullptr || Text(*change.after, "type") != "Warning") return;
    const Json& about = At(*change.after, "involvedObject");
    warnings_[{Text(about, "kind"), {Text(about, "namespace"), Text(about, "name")}}].Recur(
        now, Text(*change.after, "reason") + ": " + Text(*change.after, "message"));
    return;
  }
  if (change.after != nullptr) return;
  const kube::Object object(change.before);
  reconcile_errors_.erase({object.kind(), object.key()});
  warnings_.erase({object.kind(), object.key()});
  if (change.resource == "pods") pod_errors_.erase(object.key());
  if (change.resource == "serviceaccounts") {
    std::erase_if(requests_, [&](const auto& entry) {
      return ServiceAccountOf(entry.second.request.user) == object.key();
    });
  }
}

const Evidence::Traffic& Evidence::TrafficOf(const std::string& scale_set) const {
  static const Traffic none;
  const Traffic* traffic = FindIn(traffic_, scale_set);
  return traffic != nullptr ? *traffic : none;
}

const Trouble* Evidence::ReconcileError(const kube::Object& object) const {
  return FindIn(reconcile_errors_, {object.kind(), object.key()});
}

const Trouble* Evidence::LastWarning(const kube::Object& object) const {
  return FindIn(warnings_, {object.kind(), object.key()});
}

const Trouble* Evidence::LastError(const kube::Key& pod) const { return FindIn(pod_errors_, pod); }

}  // namespace arcsim::sim
