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

Json Unreadable(const Status& failure) {
  return Refused({{"code", 400}, {"message", failure.message()}});
}

Json Mutate(const kube::Resource& resource, const Json& object, const Behaviour& behaviour) {
  const Result<Json> typed = Typed(resource, object, behaviour);
  if (!typed.ok()) return Unreadable(typed.status());
  Json answer = Allowed();
  if (const Json patch = kube::MakeJsonPatch(object, *typed); !patch.empty()) {
    answer["patchType"] = "JSONPatch";
    answer["patch"] = EncodeBase64(Dump(patch));
  }
  return answer;
}

Json Judge(const kube::Resource& resource, const Json& object, const Behaviour& behaviour) {
  const Result<Json> typed = Typed(resource, object, behaviour);
  if (!typed.ok()) return Unreadable(typed.status());
  const Status verdict = Validate(resource, *typed);
  if (verdict.ok()) return Allowed();
  if (behaviour.refuses_with_status) return Refused(kube::ToStatusObject(verdict));
  return Refused({{"code", 403}, {"reason", verdict.message()}});
}

using Hook = Json (*)(const kube::Resource&, const Json&, const Behaviour&);

Response Review(const Request& request, Hook hook, const kube::Resource& resource,
                const Behaviour& behaviour) {
  const Result<SharedJson> review = JsonBody(request);
  if (!review.ok()) return {.body = Share({{"response", Unreadable(review.status())}})};
  Json answer = hook(resource, At(**review, "request", "object"), behaviour);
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
      co_return Review(request, Mutate, *resource, behaviour_);
    }
    if (request.path == names::LegacyWebhookPath("validate", *resource)) {
      co_return Review(request, Judge, *resource, behaviour_);
    }
  }
  co_return Response{.code = 404, .text = "404 page not found\n"};
}

}  // namespace arcsim::legacy
