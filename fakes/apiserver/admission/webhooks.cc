#include "fakes/apiserver/admission/webhooks.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/kube/json_patch.h"
#include "core/kube/selector.h"
#include "core/net/url.h"
#include "core/runtime/await.h"
#include "fakes/apiserver/verbs/write.h"
#include "fakes/apiserver/wire/decoding.h"

namespace arcsim::apiserver {
namespace {

struct OperationNames {
  std::string_view operation;
  std::string_view options;
};

OperationNames NamesOf(Operation operation) {
  if (operation == Operation::kCreate) return {"CREATE", "CreateOptions"};
  if (operation == Operation::kUpdate) return {"UPDATE", "UpdateOptions"};
  return {"DELETE", "DeleteOptions"};
}

bool WebhookRuleMatches(const Json& rule, const AdmissionRequest& admission) {
  const kube::Resource& resource = admission.call.kind->resource;
  const auto lists = [&](const char* field, std::string_view value) {
    return ContainsText(At(rule, field), value) || ContainsText(At(rule, field), "*");
  };
  const auto names = [&](const Json& entry) {
    const std::string_view pattern = AsText(entry);
    const std::size_t slash = pattern.find('/');
    const std::string_view parent = pattern.substr(0, slash);
    const std::string_view part = slash == std::string_view::npos ? "" : pattern.substr(slash + 1);
    return (parent == "*" || parent == resource.plural) &&
           (part == "*" || part == admission.call.info.subresource);
  };
  return lists("apiGroups", resource.group) && lists("apiVersions", resource.version) &&
         lists("operations", NamesOf(admission.operation).operation) &&
         Text(rule, "scope") != (resource.namespaced ? "Cluster" : "Namespaced") &&
         std::ranges::any_of(Items(rule, "resources"), names);
}

bool SelectsObject(const Json& selector, const Json* object) {
  if (object == nullptr) return false;
  if (selector.empty()) return true;
  return kube::SelectorMatches(selector, At(*object, "metadata", "labels"));
}

bool SelectorsMatch(Backend& backend, const Json& webhook, const AdmissionRequest& admission) {
  const Json& objects = At(webhook, "objectSelector");
  if (!SelectsObject(objects, admission.object) && !SelectsObject(objects, admission.old))
    return false;
  const Json& namespaces = At(webhook, "namespaceSelector");
  if (admission.call.kind->name == "namespaces") {
    return SelectsObject(namespaces,
                         admission.object != nullptr ? admission.object : admission.old);
  }
  const Json& subject = admission.object != nullptr ? *admission.object : *admission.old;
  const std::string& ns = Text(subject, "metadata", "namespace");
  return ns.empty() ||
         SelectsObject(namespaces, backend.store.TableOf(kube::kNamespaces).Find("", ns).get());
}

Json ReviewOf(const AdmissionRequest& admission, const std::string& uid) {
  const Call& call = admission.call;
  const kube::Resource& sent = admission.kind.resource;
  const kube::Resource& resource = call.kind->resource;
  const OperationNames names = NamesOf(admission.operation);
  Json review = {{"apiVersion", "admission.k8s.io/v1"}, {"kind", "AdmissionReview"}};
  Json& request = review["request"] = {
      {"uid", uid},
      {"kind", {{"group", sent.group}, {"version", sent.version}, {"kind", sent.kind}}},
      {"resource",
       {{"group", resource.group}, {"version", resource.version}, {"resource", resource.plural}}},
      {"operation", names.operation},
      {"userInfo", call.user->ToJson()},
      {"dryRun", call.dry_run},
      {"options", {{"apiVersion", "meta.k8s.io/v1"}, {"kind", names.options}}}};
  request["requestKind"] = request["kind"];
  request["requestResource"] = request["resource"];
  if (!call.info.subresource.empty()) {
    request["requestSubResource"] = request["subResource"] = call.info.subresource;
  }
  if (!admission.name().empty()) request["name"] = admission.name();
  if (!call.info.ns.empty()) request["namespace"] = call.info.ns;
  request["object"] = admission.object != nullptr ? *admission.object : Json();
  request["oldObject"] = admission.old != nullptr ? *admission.old : Json();
  return review;
}

Request RequestTo(const Json& webhook, std::int64_t timeout_seconds) {
  const Json& client = At(webhook, "clientConfig");
  Request request{.method = "POST",
                  .query = {{"timeout", fmt::format("{}s", timeout_seconds)}},
                  .headers = {{"content-type", "application/json"}}};
  if (const Json& service = At(client, "service"); !service.is_null()) {
    request.origin =
        fmt::format("https://{}.{}.svc:{}", Text(service, "name"), Text(service, "namespace"),
                    Has(service, "port") ? Int(service, "port") : 443);
    request.path = Text(service, "path");
  } else if (const std::optional<Url> url = ParseUrl(Text(client, "url"))) {
    request.origin = url->origin();
    request.path = url->path;
  }
  if (request.path.empty()) request.path = "/";
  if (Has(client, "caBundle")) {
    request.dialing = std::make_shared<const Dialing>(
        Dialing{.root_cas = DecodeBase64(Text(client, "caBundle")).value_or("")});
  }
  return request;
}

Result<Json> ReviewResponseOf(const Response& response, const std::string& uid) {
  if (!response.succeeded()) {
    return Status::Error(fmt::format(
        "failed to call webhook: the server responded with the status code {}", response.code));
  }
  const auto invalid = [](const std::string& why) {
    return Status::Error("received invalid webhook response: " + why);
  };
  const Result<Json> review =
      response.body ? Result<Json>(*response.body) : ParseJson(response.text);
  if (!review.ok()) return invalid(review.status().message());
  const Json& verdict = At(*review, "response");
  if (verdict.is_null()) return invalid("webhook response was absent");
  if (Text(verdict, "uid") == uid) return verdict;
  return invalid(
      fmt::format("expected response.uid={}, got {}", Quote(uid), Quote(Text(verdict, "uid"))));
}

// The `response` of the webhook's AdmissionReview. A failure is subject to the failurePolicy.
Task<Result<Json>> AskWebhook(Backend& backend, const Json& webhook,
                              const AdmissionRequest& admission) {
  const std::int64_t seconds = Has(webhook, "timeoutSeconds") ? Int(webhook, "timeoutSeconds") : 10;
  const std::string uid = backend.random.Uuid();
  Request request = RequestTo(webhook, seconds);
  request.body = Share(ReviewOf(admission, uid));
  const std::string context = "failed to call webhook: Post " +
                              Quote(request.origin + FormatTarget(request.path, request.query));
  if (backend.webhook_transport == nullptr)
    co_return Status::Error(context + ": connection refused");

  const Finished<Result<Response>> reply =
      co_await WithTimeout(backend.clock, FromSeconds(static_cast<double>(seconds)),
                           backend.webhook_transport->Send(std::move(request)));
  if (!reply) co_return Status::Error(context + ": context deadline exceeded");
  if (!reply->ok()) co_return reply->status().WithContext(context);
  co_return ReviewResponseOf(**reply, uid);
}

Status Denial(const std::string& webhook, const Json& status) {
  const std::string& why = Text(status, Text(status, "message").empty() ? "reason" : "message");
  return {static_cast<int>(std::clamp<std::int64_t>(Int(status, "code"), 400, 599)),
          Text(status, "reason"),
          fmt::format("admission webhook {} denied the request{}", Quote(webhook),
                      why.empty() ? " without explanation" : ": " + why),
          At(status, "details").is_object() ? At(status, "details") : Json()};
}

// A custom resource gets its defaults again, but is not pruned until it is read.
Result<bool> ApplyWebhookPatch(const AdmissionRequest& admission, const std::string& encoded) {
  ARCSIM_ASSIGN(const Json patch, ParseJson(DecodeBase64(encoded).value_or("")));
  if (patch.empty()) return false;
  if (admission.object == nullptr)
    return Status::Error("the object of a deletion cannot be modified");
  Json patched = *admission.object;
  std::string why;
  if (const Status applied = kube::ApplyJsonPatch(patched, patch, &why); !applied.ok()) {
    return Status::Error(why.empty() ? applied.message() : why);
  }
  for (const char* field : {"apiVersion", "kind"}) {
    if (At(patched, field) != At(*admission.object, field)) {
      return Status::Error(fmt::format("the patch changes {}", field));
    }
  }
  const Kind& kind = admission.kind;
  ARCSIM_TRY(kind.custom ? kind.custom->schema.Default(patched)
                         : Normalize(kind, patched).status());
  ARCSIM_TRY(MatchToUrl(admission.call, patched));
  if (patched == *admission.object) return false;
  *admission.object = std::move(patched);
  return true;
}

}  // namespace

std::vector<SharedJson> WebhooksFor(Backend& backend, const kube::Resource& configurations,
                                    const AdmissionRequest& admission) {
  std::vector<SharedJson> webhooks;
  if (backend.mutating_webhooks.empty() && backend.validating_webhooks.empty()) return webhooks;
  // Otherwise a broken webhook could prevent its own repair.
  if (admission.call.kind->resource.group == configurations.group) return webhooks;
  const auto matches = [&](const Json& rule) { return WebhookRuleMatches(rule, admission); };
  for (const SharedJson& configuration : backend.store.TableOf(configurations).In("")) {
    for (const Json& webhook : Items(*configuration, "webhooks")) {
      if (std::ranges::any_of(Items(webhook, "rules"), matches))
        webhooks.emplace_back(configuration, &webhook);
    }
  }
  return webhooks;
}

Task<Result<bool>> CallWebhook(Backend& backend, const Json& webhook, AdmissionRequest& admission,
                               bool mutating) {
  if (!SelectorsMatch(backend, webhook, admission)) co_return false;
  const std::string& name = Text(webhook, "name");
  const Result<Json> verdict = co_await AskWebhook(backend, webhook, admission);
  if (!verdict.ok()) {
    if (Text(webhook, "failurePolicy") == "Ignore") co_return false;
    co_return InternalFailure(
        fmt::format("failed calling webhook {}: {}", Quote(name), verdict.status().message()));
  }
  for (std::string& warning : ToStrings(At(*verdict, "warnings")))
    admission.call.Warn(std::move(warning));
  if (!Flag(*verdict, "allowed")) co_return Denial(name, At(*verdict, "status"));
  if (!mutating || Text(*verdict, "patch").empty()) co_return false;
  const Result<bool> changed = ApplyWebhookPatch(admission, Text(*verdict, "patch"));
  co_return changed.ok() ? changed : InternalFailure(changed.status().message());
}

}  // namespace arcsim::apiserver
