#include "fakes/apiserver/verbs/scale.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/verbs/write.h"
#include "fakes/apiserver/wire/decoding.h"

namespace arcsim::apiserver {
namespace {

Result<Json> DecodeWholeObject(Call& call) {
  ARCSIM_ASSIGN(Json object, call.info.subresource == "scale"
                                 ? DecodeObjectBody(call, BodyKind(kScales))
                                 : DecodeObjectBody(call, *call.kind));
  ARCSIM_TRY(MatchToUrl(call, object));
  return object;
}

// `body` is moved from, so that the usual update copies nothing. A second try decodes it again.
Result<Json> Replacement(const Backend& backend, Call& call, Json& body, const Json& present) {
  ARCSIM_ASSIGN(Json object, body.is_null() ? DecodeWholeObject(call)
                                            : Result<Json>(std::exchange(body, nullptr)));
  ARCSIM_TRY(CheckStoredAs(call, "uid", object, present));
  if (call.info.subresource == "scale")
    return ScaledParent(call, present, object, backend.clock.Now());
  TrackManager(backend, call, present, object);
  return object;
}

}  // namespace

Task<Result<Response>> ServeCreate(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(Json object, DecodeWholeObject(call));
  TrackManager(backend, call, Json(), object);
  co_return co_await CreateObject(backend, call, std::move(object));
}

Task<Result<Response>> ServeUpdate(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(Json body, DecodeWholeObject(call));
  const auto make_updated = [&](const Json& present) {
    return Replacement(backend, call, body, present);
  };
  co_return co_await UpdateObject(backend, call, make_updated, call.kind->Has(kCreatedByUpdate));
}

}  // namespace arcsim::apiserver
