#include "core/kube/go_text.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/verbs/write.h"
#include "fakes/apiserver/wire/decoding.h"

namespace arcsim::apiserver {
namespace {

Status CheckAccessReview(const Call& call, const Json& spec, bool about_self) {
  using schema::FieldError;
  schema::FieldErrors errors;
  const bool resource = Has(spec, "resourceAttributes");
  const bool path = Has(spec, "nonResourceAttributes");
  if (resource && path) {
    const Json& asked = At(spec, "nonResourceAttributes");
    errors.push_back(
        FieldError::Invalid("spec.nonResourceAttributes",
                            {{"Path", Text(asked, "path")}, {"Verb", Text(asked, "verb")}},
                            "cannot be specified in combination with resourceAttributes"));
  }
  if (!resource && !path) {
    errors.push_back(FieldError::Invalid(
        "spec.resourceAttributes", nullptr,
        "exactly one of nonResourceAttributes or resourceAttributes must be specified"));
  }
  if (!about_self && !Has(spec, "user") && !Has(spec, "groups")) {
    errors.push_back(
        FieldError::Invalid("spec.user", "", "at least one of user or group must be specified"));
  }
  const std::string& ns = Text(spec, "resourceAttributes", "namespace");
  if (!call.ns().empty() && resource && ns != call.ns()) {
    errors.push_back(FieldError::Invalid("spec.resourceAttributes.namespace", ns,
                                         "must match metadata.namespace"));
  }
  return schema::ToStatus(errors, call.kind->resource.group, "", "");
}

RequestInfo ReviewedRequest(const Json& spec) {
  if (const Json& asked = At(spec, "nonResourceAttributes"); !asked.is_null()) {
    return {.verb = Text(asked, "verb"), .path = Has(asked, "path") ? Text(asked, "path") : "/"};
  }
  const Json& asked = At(spec, "resourceAttributes");
  return {.verb = Text(asked, "verb"),
          .group = Text(asked, "group"),
          .resource = Text(asked, "resource"),
          .subresource = Text(asked, "subresource"),
          .ns = Text(asked, "namespace"),
          .name = Text(asked, "name")};
}

Result<Json> ReviewAccess(const Rbac& rbac, const Call& call, const Json& spec) {
  const bool about_self = call.kind->resource.kind.starts_with("Self");
  ARCSIM_TRY(CheckAccessReview(call, spec, about_self));
  const User user =
      about_self ? *call.user : User{Text(spec, "user"), ToStrings(At(spec, "groups"))};
  const RequestInfo request = ReviewedRequest(spec);
  Json status = {{"allowed", rbac.Allows(user, request)}};
  if (const std::string reason = rbac.Explain(user, request); !reason.empty())
    status["reason"] = reason;
  return status;
}

Result<Json> ReviewRules(const Rbac& rbac, const User& user, const Json& spec) {
  const std::string& ns = Text(spec, "namespace");
  if (ns.empty()) return BadRequest("no namespace on request");
  Rbac::Permissions permissions = rbac.PermissionsOf(user, ns);
  Json status = {
      {"resourceRules", Json::array()}, {"nonResourceRules", Json::array()}, {"incomplete", false}};
  for (Json& rule : permissions.rules) {
    status[Has(rule, "resources") ? "resourceRules" : "nonResourceRules"].push_back(
        std::move(rule));
  }
  if (!permissions.errors.empty()) status["evaluationError"] = kube::Aggregate(permissions.errors);
  return status;
}

Result<Json> ReviewToken(const Authenticator& authenticator, const Json& spec) {
  if (!Has(spec, "token")) return BadRequest("token is required for TokenReview in authentication");
  Strings audiences = ToStrings(At(spec, "audiences"));
  if (audiences.empty()) audiences.push_back(kApiAudience);
  const Result<SharedUser> user = authenticator.Review(Text(spec, "token"), audiences);
  if (!user.ok()) return Json{{"user", Json::object()}, {"error", user.status().message()}};
  return Json{{"authenticated", true}, {"user", (*user)->ToJson()}, {"audiences", audiences}};
}

}  // namespace

Result<Response> ServeReview(Backend& backend, Call& call) {
  ARCSIM_ASSIGN(Json review, DecodeObjectBody(call, *call.kind));
  ARCSIM_TRY(MatchToUrl(call, review));
  const std::string& kind = call.kind->resource.kind;
  const Json& spec = At(review, "spec");
  Result<Json> status = Json();
  if (kind == "TokenReview") {
    status = ReviewToken(backend.authenticator, spec);
  } else if (kind == "SelfSubjectRulesReview") {
    status = ReviewRules(backend.rbac, *call.user, spec);
    review["spec"] = Json::object();
  } else if (kind == "SelfSubjectReview") {
    status = Json{{"userInfo", call.user->ToJson()}};
    review["metadata"] = {{"creationTimestamp", FormatTime(backend.clock.Now())}};
  } else {
    status = ReviewAccess(backend.rbac, call, spec);
  }
  ARCSIM_ASSIGN(review["status"], std::move(status));
  return Response{.code = 201, .body = Share(std::move(review))};
}

}  // namespace arcsim::apiserver
