#include "sim/findings/error_history.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/kube/resource.h"
#include "sim/findings/rbac.h"
#include "sim/findings/remedies.h"

namespace arcsim::sim {
namespace {

// Healthy programs often get NotFound, Conflict and Gone.
bool IsRoutine(const event::ApiRequest& request) {
  return request.code < 400 || request.code == 404 || request.code == 409 || request.code == 410;
}

// ARC learns that a runner has finished, is still busy or is already registered, from a refusal.
bool IsRoutine(const event::GitHubCall& call) {
  return (call.code >= 200 && call.code < 300) ||
         (call.operation == "getRunner" && call.code == 404) ||
         (call.operation == "jitConfig" && call.code == 409) ||
         (call.operation == "removeRunner" && call.code == 400);
}

// A pod that is being deleted may still make requests after its Role has been deleted.
bool IsFromTerminatingPod(const event::ApiRequest& request, const State& state) {
  const auto account = ServiceAccountOf(request.user);
  const kube::Object* pod =
      account ? state.Find(kube::kPods.kind, {account->ns, request.pod}) : nullptr;
  return pod != nullptr && pod->IsBeingDeleted();
}

// A controller that honours a rate limit logs it once, and is then silent for as long as it says.
Duration CooldownIn(const std::string& message) {
  static const RE2 retry_after(R"(rate limited \(retry after (\w+)\))");
  std::string wait;
  if (!RE2::PartialMatch(message, retry_after, &wait)) return 0s;
  return ParseDuration(wait).value_or(0s);
}

}  // namespace

void ErrorHistory::Observe(Time now, const event::Any& happened, const State& state) {
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) Note(now, *request, state);
  if (const auto* call = std::get_if<event::GitHubCall>(&happened)) Note(now, *call);
  if (const auto* job = std::get_if<event::Job>(&happened)) Note(now, *job);
  if (const auto* line = std::get_if<event::LogLine>(&happened)) Note(now, *line);
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) Note(now, *change);
}

void ErrorHistory::Note(Time now, const event::ApiRequest& request, const State& state) {
  if (IsRoutine(request) && requests_.empty()) return;
  const RequestKind kind = {request.user,     request.verb,        request.group,
                            request.resource, request.subresource, request.ns};
  if (IsRoutine(request)) {
    requests_.erase(kind);
  } else if (!IsFromTerminatingPod(request, state)) {
    FailingRequest& failing = requests_[kind];
    failing.request = request;
    failing.error.Record(now, request.message);
  }
}

void ErrorHistory::Note(Time now, const event::GitHubCall& call) {
  GitHubActivity& activity = activity_[call.scale_set];
  if (!IsRoutine(call)) {
    FailingCall& failing = activity.failing_calls[call.operation];
    failing.call = call;
    failing.occurrences.Add(now);
    last_failed_call_by_pod_[call.pod] = call;
    return;
  }
  activity.failing_calls.erase(call.operation);
  if (call.operation == "poll" || call.operation == "openSession") activity.last_answer = now;
}

void ErrorHistory::Note(Time now, const event::Job& job) {
  if (job.assigned && !job.completed) {
    GitHubActivity& activity = activity_[job.scale_set];
    activity.jobs.insert(job.id);
    job_holders_[job.id] = &activity;
    return;
  }
  // A job that is queued again no longer says which scale set had it.
  if (const auto holder = job_holders_.extract(job.id)) {
    holder.mapped()->jobs.erase(job.id);
    holder.mapped()->last_job_end = now;
  }
}

void ErrorHistory::Note(Time now, const event::LogLine& line) {
  if (line.level != LogLevel::kError) return;
  static const RE2 reconcile(R"((?s)Reconciler error \((\w+) ([^/ ]+)/([^ )]+)\): (.*))");
  const std::optional<Explanation> underlying = UnderlyingRefusal(now, line);
  KindAndKey object;
  std::string error;
  if (RE2::FullMatch(line.message, reconcile, &object.first, &object.second.ns, &object.second.name,
                     &error)) {
    reconcile_errors_[object].Record(now, error, underlying);
  }
  RepeatedError& last = pod_errors_[{line.ns, line.pod}];
  last.Record(now, line.message, underlying);
  last.cooldown = CooldownIn(line.message);
}

// Some of ARC's errors say what it failed to get, but not what the server answered.
std::optional<Explanation> ErrorHistory::UnderlyingRefusal(Time now,
                                                           const event::LogLine& line) const {
  if (Contains(line.message, "giving up after")) {
    const event::GitHubCall* call = FindIn(last_failed_call_by_pod_, line.pod);
    return call != nullptr ? std::optional(ExplainFailedCall(*call)) : std::nullopt;
  }
  for (const auto& [kind, failing] : requests_) {
    const event::ApiRequest& request = failing.request;
    if (request.pod == line.pod && now - failing.error.last < 1s &&
        Contains(line.message, Quote(request.ns + "/" + request.name)) &&
        !Contains(line.message, request.message)) {
      return ExplainRefusedRequest(request);
    }
  }
  return std::nullopt;
}

void ErrorHistory::Note(Time now, const event::ObjectChanged& change) {
  if (change.resource == kube::kEvents.plural) {
    if (change.after == nullptr || Text(*change.after, "type") != "Warning") return;
    const Json& about = At(*change.after, "involvedObject");
    warnings_[{Text(about, "kind"), {Text(about, "namespace"), Text(about, "name")}}].Record(
        now, Text(*change.after, "reason") + ": " + Text(*change.after, "message"));
    return;
  }
  if (change.after != nullptr) return;
  const kube::Object object(change.before);
  const KindAndKey id{object.kind(), object.key()};
  reconcile_errors_.erase(id);
  warnings_.erase(id);
  if (change.resource == kube::kPods.plural) pod_errors_.erase(object.key());
  if (change.resource == kube::kServiceAccounts.plural) {
    std::erase_if(requests_, [&](const auto& entry) {
      return ServiceAccountOf(entry.second.request.user) == object.key();
    });
  }
}

const ErrorHistory::GitHubActivity& ErrorHistory::ActivityOf(const std::string& scale_set) const {
  static const GitHubActivity none;
  const GitHubActivity* activity = FindIn(activity_, scale_set);
  return activity != nullptr ? *activity : none;
}

const RepeatedError* ErrorHistory::ReconcileError(const kube::Object& object) const {
  return FindIn(reconcile_errors_, {object.kind(), object.key()});
}

const RepeatedError* ErrorHistory::LastWarning(const kube::Object& object) const {
  return FindIn(warnings_, {object.kind(), object.key()});
}

const RepeatedError* ErrorHistory::LastError(const kube::Key& pod) const {
  return FindIn(pod_errors_, pod);
}

Explanation ExplainFailedCall(const event::GitHubCall& call) {
  const std::string object =
      call.scale_set.empty() ? "GitHub" : "GitHub scale set " + call.scale_set;
  const std::string error = ShortenError(call.message);
  if (call.code == 0)
    return ExplainError({"github-call-unanswered", object, {{"operation", call.operation}}}, error);
  return {{"github-call-refused",
           object,
           {{"operation", call.operation}, {"status", call.code}, {"error", error}}},
          RemedyFor(fmt::format("{} {}", call.code, error))};
}

Explanation ExplainRefusedRequest(const event::ApiRequest& request) {
  return ExplainError({"api-request-refused", RequesterOf(request)}, ShortenError(request.message));
}

}  // namespace arcsim::sim
