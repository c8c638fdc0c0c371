#pragma once

#include "fakes/apiserver/backend.h"
#include "fakes/apiserver/call.h"

// What the server itself sets in an object of each kind, after mutating admission and before
// validation.
namespace arcsim::apiserver {

// The object has its name and UID.
Status PrepareForCreate(Backend& backend, const Call& call, Json& object);

// Puts back what the call's resource or subresource may not change, and moves the generation.
Status PrepareForUpdate(Backend& backend, const Call& call, Json& object, const Json& old);

// Gives a Service its cluster IP and node ports, or lets it keep those of `old`, which may be null.
Status AllocateForService(Backend& backend, Json& service, const Json& old);

// signing_requests.cc. What the two functions above do to a CertificateSigningRequest.
void RecordRequester(const User& user, Json& request);
void PrepareSigningRequestUpdate(std::string_view subresource, Time now, Json& request,
                                 const Json& old);

}  // namespace arcsim::apiserver
