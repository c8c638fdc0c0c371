#pragma once

#include <functional>

#include "fakes/apiserver/backend.h"
#include "fakes/apiserver/call.h"

// The steps that store a decoded object: mutating admission, the kind's own rules, validation,
// validating admission and quota.
namespace arcsim::apiserver {

Task<Result<Response>> CreateObject(Backend& backend, Call& call, Json object);

// Makes the new object from the present one, which is null if there is none. It is called again if
// another write came in while admission webhooks were asked.
using UpdateFunction = std::function<Result<Json>(const Json& present)>;

// Replaces the object that the call names or, if `may_create`, creates it.
Task<Result<Response>> UpdateObject(Backend& backend, Call& call, UpdateFunction make_updated,
                                    bool may_create);

// Gives the object the namespace of the URL, and refuses another namespace or name.
Status MatchToUrl(const Call& call, Json& object);

// Refuses a `body` that has a "uid" or "resourceVersion" other than that of the stored object.
Status CheckStoredAs(const Call& call, std::string_view field, const Json& body,
                     const Json& stored);

// Records the caller, in managedFields, as the manager of what differs from `present`, which may be
// null.
void TrackManager(const Backend& backend, const Call& call, const Json& present, Json& object);

}  // namespace arcsim::apiserver
