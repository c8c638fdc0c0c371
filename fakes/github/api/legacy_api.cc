#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/net/url.h"
#include "fakes/github/api/handlers.h"

// The REST endpoints that ARC's legacy mode uses. A workflow run is one job, with the job's id.
namespace arcsim::github {
namespace {

Response NotFound() { return RestError(404, "Not Found"); }

// The page of `items` that the query asks for, under `key`, with a link to the next page.
template <class Items, class Describe>
Response PageReply(const Call& call, const char* key, const Items& items, Describe describe) {
  const Request& request = call.request;
  const auto read = [&request](std::string_view name, std::int64_t otherwise, std::int64_t most) {
    return std::clamp<std::int64_t>(ParseInt(request.query.Get(name)).value_or(otherwise), 1, most);
  };
  const std::int64_t size = read("per_page", 30, 100);
  const std::int64_t page = read("page", 1, 1'000'000);

  Json listed = Json::array();
  auto item =
      std::next(items.begin(), std::min<std::int64_t>((page - 1) * size, std::ssize(items)));
  for (; item != items.end() && std::ssize(listed) < size; ++item)
    listed.push_back(describe(*item));

  Response reply = JsonReply({{"total_count", items.size()}, {key, std::move(listed)}});
  if (item != items.end()) {
    Params next = request.query;
    next.Set("page", std::to_string(page + 1));
    reply.headers.Set("link", fmt::format(R"(<{}{}>; rel="next")", request.origin,
                                          FormatTarget(request.path, next)));
  }
  return reply;
}

Json DescribeRunner(const Registration& runner) {
  Json labels = Json::array();
  for (const std::string& label : runner.pool->labels) {
    labels.push_back({{"name", label}, {"type", "custom"}});
  }
  return {{"id", runner.id},     {"name", runner.name},
          {"os", "linux"},       {"status", runner.online ? "online" : "offline"},
          {"busy", runner.busy}, {"labels", std::move(labels)}};
}

std::string_view RunStatus(const Job& job) { return job.runner_id != 0 ? "in_progress" : "queued"; }

const std::set<std::int64_t>& JobsOfRepository(const Call& call) {
  return call.state.jobs.OfRepository(call.path.scope.owner + "/" + call.path.scope.repository);
}

}  // namespace

Response ListRunners(Call& call) {
  Runners& runners = call.state.runners;
  return PageReply(call, "runners", runners.In(call.path.scope), [&](const auto& named) {
    return DescribeRunner(*runners.Find(call.path.scope, named.second));
  });
}

Response RemoveRunner(Call& call) {
  Registration* runner = call.state.runners.Find(call.path.scope, call.path.id);
  if (runner == nullptr) return NotFound();
  if (runner->busy) {
    return RestError(
        422, fmt::format("Bad request - Runner \"{}\" is still running a job\"", runner->name));
  }
  call.state.runners.RemoveAndNotify(*runner);
  return EmptyReply();
}

Response ListRuns(Call& call) {
  if (call.path.scope.repository.empty()) return NotFound();
  const std::string& status = call.request.query.Get("status");
  std::vector<const Job*> runs;
  for (const std::int64_t id : JobsOfRepository(call)) {
    const Job* job = call.state.jobs.Find(id);
    if (status.empty() || status == RunStatus(*job)) runs.push_back(job);
  }
  return PageReply(call, "workflow_runs", runs, [](const Job* job) {
    return Json{{"id", job->id()}, {"status", RunStatus(*job)}};
  });
}

Response ListRunJobs(Call& call) {
  if (!JobsOfRepository(call).contains(call.path.id)) return NotFound();
  const std::vector<const Job*> jobs = {call.state.jobs.Find(call.path.id)};
  return PageReply(call, "jobs", jobs, [](const Job* job) {
    return Json{{"id", job->id()},
                {"run_id", job->id()},
                {"name", kJobName},
                {"status", RunStatus(*job)},
                {"labels", job->spec.runs_on}};
  });
}

Response ListGroups(Call& call) {
  if (!call.path.scope.repository.empty()) return NotFound();
  return PageReply(call, "runner_groups", call.state.scale_sets.groups(), [](const Group& group) {
    return Json{{"id", group.id},
                {"name", group.name},
                {"visibility", "all"},
                {"default", group.id == kDefaultGroupId}};
  });
}

// Every group is open to all repositories, and such a group lists none.
Response ListGroupRepositories(Call& call) {
  if (!call.path.scope.repository.empty() || !call.state.scale_sets.FindGroup(call.path.id)) {
    return NotFound();
  }
  return JsonReply({{"total_count", 0}, {"repositories", Json::array()}});
}

}  // namespace arcsim::github
