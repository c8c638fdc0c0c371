#include "controller/legacy/webhooks.h"

#include "controller/legacy/api.h"
#include "controller/names/kinds.h"
#include "core/base/encoding.h"
#include "core/kube/api_status.h"
#include "core/kube/json_patch.h"

namespace arcsim::legacy {
namespace {

Json Allowed() { return {{"allowed", true}, {"status", {{"code", 200}}}}; }

Json Refused(Json status) { return {{"allowed", false}, {"status", std::move(status)}}; }

Json BadRequest(const Status& failure) {
  return Refused({{"code", 400}, {"message", failure.message()}});
}

Json Mutate(const kube::Resource& resource, const Json& object, const Traits& traits) {
  const Result<Json> typed = ThroughGoTypes(resource, object, traits);
  if (!typed.ok()) return BadRequest(typed.status());
  Json answer = Allowed();
  if (const Json patch = kube::MakeJsonPatch(object, *typed); !patch.empty()) {
    answer["patchType"] = "JSONPatch";
    answer["patch"] = EncodeBase64(Dump(patch));
  }
  return answer;
}

Json ValidateObject(const kube::Resource& resource, const Json& object, const Traits& traits) {
  const Result<Json> typed = ThroughGoTypes(resource, object, traits);
  if (!typed.ok()) return BadRequest(typed.status());
  const Status valid = Validate(resource, *typed);
  if (valid.ok()) return Allowed();
  if (traits.refuses_with_status) return Refused(kube::ToStatusObject(valid));
  return Refused({{"code", 403}, {"reason", valid.message()}});
}

using Hook = Json (*)(const kube::Resource&, const Json&, const Traits&);

Response Review(const Request& request, Hook hook, const kube::Resource& resource,
                const Traits& traits) {
  const Result<SharedJson> review = JsonBody(request);
  if (!review.ok()) return {.body = Share({{"response", BadRequest(review.status())}})};
  Json answer = hook(resource, At(**review, "request", "object"), traits);
  answer["uid"] = Text(**review, "request", "uid");
  return {.body = Share({{"apiVersion", Text(**review, "apiVersion")},
                         {"kind", "AdmissionReview"},
                         {"response", std::move(answer)}})};
}

}  // namespace

Task<Result<Response>> Webhooks::Send(Request request) {
  for (const kube::Resource* resource :
       {&names::kLegacyRunners, &names::kLegacyReplicaSets, &names::kLegacyDeployments}) {
    if (request.path == names::LegacyWebhookPath("mutate", *resource)) {
      co_return Review(request, Mutate, *resource, traits_);
    }
    if (request.path == names::LegacyWebhookPath("validate", *resource)) {
      co_return Review(request, ValidateObject, *resource, traits_);
    }
  }
  co_return Response{.code = 404, .text = "404 page not found\n"};
}

}  // namespace arcsim::legacy
