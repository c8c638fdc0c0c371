// serviceaccounts/token, which issues a token for a ServiceAccount.

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/apiserver/verbs/commands.h"
#include "fakes/apiserver/verbs/verbs.h"

namespace arcsim::apiserver {
namespace {

Status CheckTokenRequest(const Call& call, const Json& request) {
  using schema::FieldError;
  constexpr std::int64_t kShortest = 600;
  constexpr std::int64_t kLongest = std::int64_t{1} << 32U;
  schema::FieldErrors errors;
  const std::string& name = Text(request, "metadata", "name");
  const std::int64_t seconds = Int(request, "spec", "expirationSeconds");
  if (name != call.info.name) {
    errors.push_back(FieldError::Invalid("metadata.name", name,
                                         "must match the service account name if specified"));
  } else if (seconds < kShortest || seconds > kLongest) {
    errors.push_back(FieldError::Invalid(
        "spec.expirationSeconds", seconds,
        seconds < kShortest ? "may not specify a duration less than 10 minutes"
                            : "may not specify a duration larger than 2^32 seconds"));
  }
  return schema::ToStatus(errors, "authentication.k8s.io", "TokenRequest",
                          name == call.info.name ? "" : call.info.name);
}

// Null if the request binds the token to nothing.
Result<SharedJson> BoundObject(Backend& backend, const Call& call, const Json& reference) {
  if (reference.is_null()) return SharedJson();
  const std::string& name = Text(reference, "name");
  for (const kube::Resource* resource : {&kube::kPods, &kube::kSecrets, &kube::kNodes}) {
    if (Text(reference, "kind") != resource->kind || Contains(Text(reference, "apiVersion"), "/"))
      continue;
    SharedJson bound =
        backend.store.TableOf(*resource).Find(resource->namespaced ? call.ns() : "", name);
    if (!bound) return NotFound({"", resource->plural, name});
    if (resource == &kube::kPods && Text(*bound, "spec", "serviceAccountName") != call.info.name) {
      return BadRequest(
          fmt::format("cannot bind token for serviceaccount {} to pod running with different "
                      "serviceaccount name.",
                      Quote(call.info.name)));
    }
    const std::string& uid = Text(reference, "uid");
    if (uid.empty() || uid == Text(*bound, "metadata", "uid")) return bound;
    return Conflict(
        {"", resource->kind, name},
        fmt::format("the UID in the bound object reference ({}) does not match the UID in "
                    "record. The object might have been deleted and then recreated",
                    uid));
  }
  const std::string& api_version = Text(reference, "apiVersion");
  return BadRequest(fmt::format("cannot bind token to object of type {}{}, Kind={}",
                                Contains(api_version, "/") ? "" : "/", api_version,
                                Text(reference, "kind")));
}

// The kubelet asks for this odd lifetime, and gets a year, for programs that read their token once.
constexpr std::int64_t kKubeletTokenSeconds = 3607;
constexpr Duration kExtendedTokenLifetime = 365 * 24h;

}  // namespace

Task<Result<Response>> ServeToken(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(Json request, co_await AdmitCommand(backend, call));
  const SharedJson account = call.Stored();
  if (!account) co_return call.Missing();
  const Time now = backend.clock.Now();
  request["metadata"].emplace("name", call.info.name);
  request["metadata"].emplace("uid", Text(*account, "metadata", "uid"));
  request["metadata"]["creationTimestamp"] = FormatTime(now);
  Json& spec = request["spec"];
  if (Items(spec, "audiences").empty()) spec["audiences"] = Strings{kApiAudience};
  if (!Has(spec, "expirationSeconds")) spec["expirationSeconds"] = 3600;
  ARCSIM_CO_TRY(CheckTokenRequest(call, request));
  ARCSIM_CO_ASSIGN(SharedJson bound, BoundObject(backend, call, At(spec, "boundObjectRef")));

  const std::int64_t seconds = Int(spec, "expirationSeconds");
  const Duration lifetime = FromSeconds(static_cast<double>(seconds));
  const bool extended =
      seconds == kKubeletTokenSeconds && Text(spec, "boundObjectRef", "kind") == "Pod";
  request["status"]["expirationTimestamp"] = FormatTime(now + lifetime);
  request["status"]["token"] =
      backend.authenticator.Issue({kube::Object(account), ToStrings(At(spec, "audiences")),
                                   extended ? kExtendedTokenLifetime : lifetime, std::move(bound)});
  co_return Response{.code = 201, .body = Share(std::move(request))};
}

}  // namespace arcsim::apiserver
