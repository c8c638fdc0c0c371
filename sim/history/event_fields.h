#pragma once

#include <array>
#include <string_view>

#include "core/runtime/events.h"

// The one list of each event's fields, under the names that users see. The trace file, the digest
// and the records of expectations are all made from it. `visit` takes a name and a value.
namespace arcsim::sim {

inline constexpr std::array<std::string_view, 4> kJobStates = {"queued", "assigned", "running",
                                                               "completed"};

// In the order of event::Any.
inline constexpr std::array<std::string_view, std::variant_size_v<event::Any>> kEventNames = {
    "request", "object",   "pruned", "call",      "job",
    "runner",  "scaleSet", "log",    "container", "milestone"};

void VisitFields(const event::ApiRequest& request, auto&& visit) {
  visit("user", request.user);
  visit("verb", request.verb);
  visit("group", request.group);
  visit("resource", request.resource);
  visit("subresource", request.subresource);
  visit("namespace", request.ns);
  visit("name", request.name);
  visit("code", std::int64_t{request.code});
  visit("message", request.message);
  visit("pod", request.pod);
}

// The object itself is left to each caller.
void VisitFields(const event::ObjectChanged& change, auto&& visit) {
  visit("change", std::string_view(change.before == nullptr  ? "created"
                                   : change.after == nullptr ? "removed"
                                                             : "updated"));
  visit("user", change.user);
}

void VisitFields(const event::FieldPruned& pruned, auto&& visit) {
  visit("kind", pruned.kind);
  visit("namespace", pruned.ns);
  visit("name", pruned.name);
  visit("path", pruned.path);
  visit("crd", pruned.crd);
  visit("user", pruned.user);
}

void VisitFields(const event::GitHubCall& call, auto&& visit) {
  visit("pod", call.pod);
  visit("scaleSet", call.scale_set);
  visit("operation", call.operation);
  visit("code", std::int64_t{call.code});
  visit("message", call.message);
}

void VisitFields(const event::Job& job, auto&& visit) {
  visit("id", job.id);
  visit("runsOn", job.runs_on);
  visit("state", kJobStates.at(static_cast<std::size_t>(job.state)));
  if (!job.result.empty()) visit("result", job.result);
  if (!job.cause.empty()) visit("cause", job.cause);
  if (!job.scale_set.empty()) visit("scaleSet", job.scale_set);
  if (!job.started) return;
  visit("runner", job.runner);
  visit("wait", *job.started - job.queued);
}

void VisitFields(const event::Runner& runner, auto&& visit) {
  visit("id", runner.id);
  visit("name", runner.name);
  visit("scaleSet", runner.scale_set);
  visit("online", runner.online);
  visit("busy", runner.busy);
  if (runner.removed) visit("removed", true);
}

void VisitFields(const event::ScaleSet& scale_set, auto&& visit) {
  visit("id", scale_set.id);
  visit("name", scale_set.name);
  visit("group", scale_set.group);
  visit("labels", scale_set.labels);
  visit("session", scale_set.session);
  if (scale_set.removed) visit("removed", true);
}

void VisitFields(const event::LogLine& line, auto&& visit) {
  visit("namespace", line.ns);
  visit("pod", line.pod);
  visit("container", line.container);
  visit("level", Name(line.level));
  visit("message", line.message);
}

void VisitFields(const event::Container& container, auto&& visit) {
  visit("namespace", container.ns);
  visit("pod", container.pod);
  visit("container", container.container);
  visit("image", container.image);
  if (container.exit_code) visit("exitCode", std::int64_t{*container.exit_code});
}

void VisitFields(const event::Milestone& milestone, auto&& visit) {
  visit("kind", milestone.kind);
  visit("text", milestone.text);
}

// The fields as a JSON object, with durations in seconds.
Json ToRecord(const event::Any& happened);

}  // namespace arcsim::sim
