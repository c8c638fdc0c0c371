#include <fmt/format.h>

#include "fakes/github/api/handlers.h"

// The scale-set service calls a runner an agent.
namespace arcsim::github {
namespace {

Json DescribeAgent(const Registration& runner) {
  const ScaleSet* scale_set = runner.pool->scale_set.get();
  Json agent;
  agent["id"] = runner.id;
  agent["name"] = runner.name;
  agent["runnerScaleSetId"] = scale_set != nullptr ? scale_set->id : 0;
  return agent;
}

Response AgentNotFound(std::int64_t id) {
  return ServiceError(404, "TaskAgentNotFoundException",
                      fmt::format("No runner found with identifier {}.", id));
}

}  // namespace

Response GenerateJitConfig(Call& call) {
  Runners& runners = call.state.runners;
  const std::string& name = Text(*call.body, "name");
  if (name.empty()) return ServiceError(400, "ArgumentException", "The runner has no name.");
  if (runners.FindByName(call.grant.scope, name) != nullptr) {
    return ServiceError(409, "TaskAgentExistsException",
                        fmt::format("A runner with the name {} already exists.", name));
  }
  if (const Status allowed =
          runners.CheckLimits(call.pool->scope, call.pool->scale_set->group.id, name);
      !allowed.ok()) {
    return ServiceError(allowed.code(), "InvalidOperationException", allowed.message());
  }
  const Registration& runner = runners.Register(call.pool, name, Lifetime::kEphemeral);
  Json reply;
  reply["runner"] = DescribeAgent(runner);
  reply["encodedJITConfig"] = JitConfig{call.request.origin, runner.key}.Encode();
  return JsonReply(std::move(reply));
}

Response GetAgent(Call& call) {
  const Registration* runner = call.state.runners.Find(call.grant.scope, call.path.id);
  return runner != nullptr ? JsonReply(DescribeAgent(*runner)) : AgentNotFound(call.path.id);
}

Response FindAgent(Call& call) {
  Json::array_t found;
  if (const Registration* runner =
          call.state.runners.FindByName(call.grant.scope, call.request.query.Get("agentName"))) {
    found.push_back(DescribeAgent(*runner));
  }
  return ListReply(std::move(found));
}

Response RemoveAgent(Call& call) {
  Registration* runner = call.state.runners.Find(call.grant.scope, call.path.id);
  if (runner == nullptr) {
    return call.parameters().refuse_removing_unknown_runners ? AgentNotFound(call.path.id)
                                                             : EmptyReply();
  }
  if (runner->busy) {
    return ServiceError(400, "TaskAgentJobStillRunningException",
                        fmt::format("Runner \"{}\" is still running a job", runner->name));
  }
  call.state.runners.RemoveAndNotify(*runner);
  return EmptyReply();
}

}  // namespace arcsim::github
