#pragma once

#include "fakes/apiserver/backend.h"
#include "fakes/apiserver/call.h"

// The answers to requests that are authorized, and that their kind has the verb for.
namespace arcsim::apiserver {

// These serve the status, finalize and scale subresources too, as far as they have the verb.
Result<Response> ServeGet(Backend& backend, Call& call);
Task<Result<Response>> ServeUpdate(Backend& backend, Call& call);
Task<Result<Response>> ServePatch(Backend& backend, Call& call);

Result<Response> ServeList(Backend& backend, Call& call);
Task<Result<Response>> ServeCreate(Backend& backend, Call& call);
Task<Result<Response>> ServeDelete(Backend& backend, Call& call);
Task<Result<Response>> ServeDeleteCollection(Backend& backend, Call& call);

Task<Result<Response>> ServeBinding(Backend& backend, Call& call);
Task<Result<Response>> ServeEviction(Backend& backend, Call& call);
Task<Result<Response>> ServeToken(Backend& backend, Call& call);
Result<Response> ServeLog(Backend& backend, Call& call);
// TokenReview, SubjectAccessReview and the other reviews.
Result<Response> ServeReview(Backend& backend, Call& call);

// The reply that shows a stored object as the call wants it.
Result<Response> ObjectReply(const Backend& backend, const Call& call, const SharedJson& stored,
                             int code = 200);

// One page of the stored objects that a call selects.
struct Page {
  std::vector<SharedJson> objects;
  Json metadata;
};

Result<Page> SelectPage(const Backend& backend, const Call& call);

}  // namespace arcsim::apiserver
