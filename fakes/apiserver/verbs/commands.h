#pragma once

#include "fakes/apiserver/backend.h"
#include "fakes/apiserver/call.h"

// What binding, eviction and token requests share. Their body is a command, which is never stored.
namespace arcsim::apiserver {

// Decodes the body, and runs admission on it.
Task<Result<Json>> AdmitCommand(Backend& backend, Call& call);

// Refuses a command that names another object than the URL does.
Status CheckCommandName(const Call& call, const Json& command);

// The 201 with a Status of success.
Response CommandAccepted();

}  // namespace arcsim::apiserver
