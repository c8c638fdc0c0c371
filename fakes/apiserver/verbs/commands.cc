#include "fakes/apiserver/verbs/commands.h"

#include <fmt/format.h>

#include "fakes/apiserver/admission/admission.h"
#include "fakes/apiserver/verbs/write.h"
#include "fakes/apiserver/wire/decoding.h"

namespace arcsim::apiserver {

Task<Result<Json>> AdmitCommand(Backend& backend, Call& call) {
  const Subresource* part = call.kind->FindSubresource(call.info.subresource);
  const Kind kind = BodyKind(part != nullptr ? part->body : call.kind->resource);
  ARCSIM_CO_ASSIGN(Json command, DecodeObjectBody(call, kind));
  ARCSIM_CO_TRY(MatchToUrl(call, command));
  AdmissionRequest admission{call, kind, Operation::kCreate, &command};
  ARCSIM_CO_TRY(co_await RunAdmission(backend, admission));
  co_return command;
}

Status CheckCommandName(const Call& call, const Json& command) {
  if (call.info.name.empty() || Text(command, "metadata", "name") == call.info.name) return {};
  return BadRequest(
      fmt::format("name in URL does not match name in {} object", Text(command, "kind")));
}

Response CommandAccepted() {
  Json success = SuccessObject();
  success["code"] = 201;
  return {.code = 201, .body = Share(std::move(success))};
}

}  // namespace arcsim::apiserver
