#include "sim/commands/serve/jobs_api.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/api_status.h"

namespace arcsim::serve {
namespace {

constexpr std::int64_t kMaxJobsPerRequest = 10'000;
constexpr std::size_t kMaxLabels = 100;
constexpr std::size_t kMaxNameBytes = 256;

// In the order of event::JobState.
const Strings& StateNames() {
  static const Strings names = {"queued", "assigned", "running", "completed"};
  return names;
}

const std::string& StateName(const event::Job& job) {
  return StateNames().at(static_cast<std::size_t>(job.state));
}

Json JobRecord(const event::Job& job) {
  Json record = {{"id", job.id}, {"runsOn", job.runs_on}, {"state", StateName(job)}};
  const auto add_text = [&](const char* key, const std::string& text) {
    if (!text.empty()) record[key] = text;
  };
  const auto add_time = [&](const char* key, std::optional<Time> time) {
    if (time) record[key] = FormatTime(*time, 3);
  };
  add_text("result", job.result);
  add_text("cause", job.cause);
  add_text("scaleSet", job.scale_set);
  add_text("runner", job.runner);
  add_time("queuedAt", job.queued);
  add_time("assignedAt", job.assigned);
  add_time("startedAt", job.started);
  add_time("completedAt", job.completed);
  return record;
}

Response JobList(int code, Json records) {
  return {.code = code, .body = Share({{"jobs", std::move(records)}})};
}

Status CheckKnown(std::string_view what, const std::string& word, const Strings& known) {
  if (std::ranges::find(known, word) != known.end()) return {};
  return kube::BadRequest(
      fmt::format("unknown {} {}{}", what, Quote(word), Suggestion(word, known)));
}

Status MethodNotAllowed(const Request& request, std::string_view allowed) {
  return {405, "MethodNotAllowed",
          fmt::format("{} takes {}, not {}", request.path, allowed, request.method)};
}

bool IsShortName(const std::string& text) { return !text.empty() && text.size() <= kMaxNameBytes; }

Result<Strings> ReadRunsOn(const Json& runs_on) {
  Strings labels = runs_on.is_string() ? Strings{AsText(runs_on)} : ToStrings(runs_on);
  if (labels.empty() || labels.size() > kMaxLabels || labels.size() != runs_on.size() ||
      !std::ranges::all_of(labels, IsShortName)) {
    return kube::BadRequest(
        fmt::format("runsOn must be a label of 1 to {} bytes, or a list of 1 to {} labels",
                    kMaxNameBytes, kMaxLabels));
  }
  return labels;
}

Result<github::JobSpec> ReadJobSpec(const Json& body) {
  github::JobSpec spec;
  ARCSIM_ASSIGN(spec.runs_on, ReadRunsOn(At(body, "runsOn")));
  if (Has(body, "duration")) {
    const std::optional<Duration> duration = ParseDuration(Text(body, "duration"));
    if (!duration) return kube::BadRequest(R"(duration must be text such as "90s" or "1m30s")");
    spec.duration = *duration;
  }
  if (Has(body, "repository")) {
    spec.repository = Text(body, "repository");
    const Strings parts = Split(spec.repository, '/');
    if (parts.size() != 2 || !std::ranges::all_of(parts, IsShortName)) {
      return kube::BadRequest("repository must be OWNER/NAME");
    }
  }
  if (Has(body, "result")) {
    ARCSIM_TRY(CheckKnown("result", Text(body, "result"), {"succeeded", "failed"}));
    spec.fails = Text(body, "result") == "failed";
  }
  return spec;
}

Result<std::int64_t> ReadJobCount(const Json& count) {
  if (count.is_null()) return 1;
  if (!count.is_number_integer() || AsInt(count) < 1 || AsInt(count) > kMaxJobsPerRequest) {
    return kube::BadRequest(
        fmt::format("count must be a whole number from 1 to {}", kMaxJobsPerRequest));
  }
  return AsInt(count);
}

}  // namespace

JobsApi::JobsApi(Trace& trace, github::Service& github)
    : github_(github),
      subscription_(
          trace.On<event::Job>([this](Time, const event::Job& job) { jobs_[job.id] = job; })) {}

Result<Response> JobsApi::Handle(const Request& request) {
  const std::string_view id = Trim(std::string_view(request.path).substr(kJobsPath.size()), "/");
  if (!id.empty()) return HandleJob(request, id);
  if (request.method == "GET") return List(request.query);
  if (request.method == "POST") return Queue(request);
  return MethodNotAllowed(request, "GET or POST");
}

Result<Response> JobsApi::Queue(const Request& request) {
  const Result<SharedJson> parsed = JsonBody(request);
  if (!parsed.ok()) return kube::BadRequest("the body is not JSON: " + parsed.status().message());
  const Json& body = **parsed;
  if (!body.is_object()) {
    return kube::BadRequest(R"(the body must be an object such as {"runsOn": "linux"})");
  }
  for (const auto& [key, value] : AsEntries(body)) {
    ARCSIM_TRY(CheckKnown("key", key, {"runsOn", "count", "duration", "repository", "result"}));
  }
  ARCSIM_ASSIGN(const github::JobSpec spec, ReadJobSpec(body));
  ARCSIM_ASSIGN(const std::int64_t count, ReadJobCount(At(body, "count")));

  Json records = Json::array();
  for (std::int64_t i = 0; i < count; ++i)
    records.push_back(JobRecord(jobs_.at(github_.Queue(spec))));
  return JobList(201, std::move(records));
}

Result<Response> JobsApi::List(const Params& query) const {
  for (const auto& [name, value] : query) {
    ARCSIM_TRY(CheckKnown("parameter", name, {"state"}));
    ARCSIM_TRY(CheckKnown("state", value, StateNames()));
  }
  const Strings states = query.empty() ? StateNames() : query.GetAll("state");
  Json records = Json::array();
  for (const auto& [id, job] : jobs_) {
    if (std::ranges::find(states, StateName(job)) != states.end())
      records.push_back(JobRecord(job));
  }
  return JobList(200, std::move(records));
}

Result<Response> JobsApi::HandleJob(const Request& request, std::string_view id) {
  if (request.method != "GET" && request.method != "DELETE") {
    return MethodNotAllowed(request, "GET or DELETE");
  }
  const auto found = jobs_.find(ParseInt(id).value_or(0));
  if (found == jobs_.end()) {
    return Status(404, std::string(kube::kNotFound), fmt::format("job {} not found", Quote(id)));
  }
  if (request.method == "DELETE" && !github_.Cancel(found->first)) {
    return Status(409, std::string(kube::kConflict), fmt::format("job {} has already ended", id));
  }
  return Response{.body = Share(JobRecord(found->second))};
}

}  // namespace arcsim::serve
