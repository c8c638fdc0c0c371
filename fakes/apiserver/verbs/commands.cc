// The subresources that take a command: binding and evicting a pod, and issuing a token.

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/selector.h"
#include "fakes/apiserver/admission/admission.h"
#include "fakes/apiserver/kinds/conditions.h"
#include "fakes/apiserver/verbs/removal.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/verbs/write.h"
#include "fakes/apiserver/wire/decoding.h"

namespace arcsim::apiserver {
namespace {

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

// Why a pod cannot be given a node, or "".
std::string WhyNotBindable(const kube::Object& pod) {
  if (pod.IsBeingDeleted()) {
    return fmt::format("pod {} is being deleted, cannot be assigned to a host", pod.name());
  }
  if (Has(pod.spec(), "nodeName")) {
    return fmt::format("pod {} is already assigned to node {}", pod.name(),
                       Quote(Text(pod.spec(), "nodeName")));
  }
  if (Has(pod.spec(), "schedulingGates")) {
    return fmt::format("pod {} has non-empty .spec.schedulingGates", pod.name());
  }
  return "";
}

Status BudgetRefusal(std::string why, bool retry_soon) {
  Json details = Json::object();
  if (retry_soon) details["retryAfterSeconds"] = 10;
  return WithCause({429, "TooManyRequests",
                    "Cannot evict pod as it would violate the pod's disruption budget.", details},
                   {{"reason", "DisruptionBudget"}, {"message", std::move(why)}});
}

Status SpendBudget(Table& budgets, const kube::Object& budget, const kube::Object& pod,
                   const Deletion& deletion) {
  const Json& status = budget.status();
  const std::int64_t healthy = Int(status, "currentHealthy");
  const std::int64_t desired = Int(status, "desiredHealthy");
  if (!HasCondition(pod.status(), "Ready") &&
      (Text(budget.spec(), "unhealthyPodEvictionPolicy") == "AlwaysAllow" ||
       (healthy >= desired && desired > 0))) {
    return {};
  }
  const std::string subject = "The disruption budget " + budget.name();
  if (Int(status, "observedGeneration") < Int(budget.metadata(), "generation")) {
    return BudgetRefusal(subject + " is still being processed by the server.", true);
  }
  const std::int64_t allowed = Int(status, "disruptionsAllowed");
  if (allowed <= 0) {
    return BudgetRefusal(
        fmt::format("{} needs {} healthy pods and has {} currently", subject, desired, healthy),
        false);
  }
  if (deletion.dry_run) return {};
  Json spent = budget.json();
  spent["status"]["disruptionsAllowed"] = allowed - 1;
  spent["status"]["disruptedPods"][pod.name()] = FormatTime(deletion.now);
  if (allowed == 1) {
    Json& condition = SetCondition(spent["status"],
                                   {"DisruptionAllowed", false, "InsufficientPods"}, deletion.now);
    condition.update({{"message", ""}, {"observedGeneration", Int(status, "observedGeneration")}});
  }
  budgets.Put(std::move(spent), kServerUser);
  return {};
}

Status CheckDisruptionBudgets(Backend& backend, const kube::Object& pod, const Deletion& deletion) {
  const std::string& phase = Text(pod.status(), "phase");
  if (phase == "Pending" || phase == "Succeeded" || phase == "Failed" || pod.IsBeingDeleted())
    return {};
  Table& table = backend.store.TableOf(kDisruptionBudgets);
  std::vector<SharedJson> budgets = table.In(pod.ns());
  std::erase_if(budgets, [&](const SharedJson& budget) {
    return !kube::SelectorMatches(At(*budget, "spec", "selector"), pod.labels());
  });
  if (budgets.empty()) return {};
  if (budgets.size() == 1) return SpendBudget(table, kube::Object(budgets.front()), pod, deletion);
  return {500, "",
          "This pod has more than one PodDisruptionBudget, which the eviction subresource does not "
          "support."};
}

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

Task<Result<Response>> ServeBinding(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(const Json binding, co_await AdmitCommand(backend, call));
  ARCSIM_CO_TRY(CheckCommandName(call, binding));
  const std::string& node = Text(binding, "target", "name");
  if (node.empty()) co_return Status(500, "", "target.name: Required value");
  const std::string& name = Text(binding, "metadata", "name");
  Table& pods = backend.store.TableOf(kube::kPods);
  const SharedJson stored = pods.Find(call.ns(), name);
  if (!stored) co_return NotFound({"", "pods", name});
  for (const char* field : {"uid", "resourceVersion"}) {
    ARCSIM_CO_TRY(CheckStoredAs(call, field, binding, *stored));
  }
  const std::string obstacle = WhyNotBindable(kube::Object(stored));
  if (!obstacle.empty()) co_return Conflict({"", "pods/binding", name}, obstacle);
  if (call.dry_run) co_return CommandAccepted();

  Json pod = *stored;
  pod["spec"]["nodeName"] = node;
  for (const auto& [key, value] : Entries(binding, "metadata", "annotations")) {
    pod["metadata"]["annotations"][key] = value;
  }
  SetPodCondition(pod, {"PodScheduled"}, backend.clock.Now());
  pods.Put(std::move(pod), call.user->name);
  co_return CommandAccepted();
}

Task<Result<Response>> ServeEviction(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(const Json eviction, co_await AdmitCommand(backend, call));
  ARCSIM_CO_TRY(CheckCommandName(call, eviction));
  ARCSIM_CO_ASSIGN(Deletion deletion, Deletion::FromOptions(At(eviction, "deleteOptions"),
                                                            call.user->name, backend.clock.Now()));
  deletion.dry_run |= call.dry_run;
  const SharedJson stored = call.Stored();
  if (!stored) co_return call.Missing();
  ARCSIM_CO_TRY(CheckDisruptionBudgets(backend, kube::Object(stored), deletion));
  ARCSIM_CO_TRY(CheckPreconditions(*call.kind, *stored, deletion));
  if (deletion.dry_run) co_return CommandAccepted();

  Json pod = *stored;
  SetPodCondition(pod,
                  {"DisruptionTarget", true, "EvictionByEvictionAPI", "Eviction API: evicting"},
                  deletion.now);
  deletion.resource_version.reset();
  const SharedJson marked = call.kind->table->Put(std::move(pod), call.user->name);
  ARCSIM_CO_TRY(RemoveObject(*call.kind, marked, deletion));
  co_return CommandAccepted();
}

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
