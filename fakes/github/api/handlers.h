#pragma once

#include "fakes/github/api/call.h"

// One function for each endpoint. routes.cc says where each is served and who may call it.
namespace arcsim::github {

// sign_in.cc
Response CreateAppToken(Call& call);
Response CreateRegistrationToken(Call& call);
Response CreateAdminToken(Call& call);
Response GetVaultSecret(Call& call);

// scale_set_api.cc
Response FindGroup(Call& call);
Response FindScaleSet(Call& call);
Response GetScaleSet(Call& call);
Response CreateScaleSet(Call& call);
Response UpdateScaleSet(Call& call);
Response DeleteScaleSet(Call& call);
Json DescribeScaleSet(const Call& call, const Pool& pool);

// agent_api.cc
Response GenerateJitConfig(Call& call);
Response GetAgent(Call& call);
Response FindAgent(Call& call);
Response RemoveAgent(Call& call);

// queue_api.cc
Response OpenSession(Call& call);
Response RefreshSession(Call& call);
Response CloseSession(Call& call);
Task<Response> Poll(Call& call);
Response Acknowledge(Call& call);
Response AcquireJobs(Call& call);
Response ListAcquirableJobs(Call& call);

// legacy_api.cc
Response ListRunners(Call& call);
Response RemoveRunner(Call& call);
Response ListRuns(Call& call);
Response ListRunJobs(Call& call);
Response ListGroups(Call& call);
Response ListGroupRepositories(Call& call);

// runner_api.cc
Response RegisterRunner(Call& call);
Response ConnectRunner(Call& call);
Response TakeRunnerReport(Call& call);

}  // namespace arcsim::github
