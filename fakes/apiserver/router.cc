#include "fakes/apiserver/router.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/wire/discovery.h"

namespace arcsim::apiserver {
namespace {

bool NamesOneObject(const RequestInfo& info) {
  const std::string_view verb = info.verb;
  return !info.name.empty() && verb != "list" && verb != "watch";
}

// Whether the kind is served at a path of this shape.
bool HasPath(const Kind& kind, const RequestInfo& info) {
  if (info.malformed) return false;
  if (kind.custom && kind.resource.namespaced && info.ns.empty())
    return info.verb == "list" || info.verb == "watch";
  if (kind.resource.namespaced) return !info.ns.empty() || !NamesOneObject(info);
  return info.ns.empty() || kind.name == "namespaces";
}

Status CheckSubresourceVerb(const Call& call) {
  const Kind& kind = *call.kind;
  const std::string_view verb = call.info.verb;
  const std::string_view name = call.info.subresource;
  if ((name == "status" && kind.Has(kHasStatus)) || (name == "scale" && kind.Has(kHasScale))) {
    if (verb == "get" || verb == "update" || verb == "patch") return {};
    if (!kind.custom) return MethodNotAllowed();
    return {405, "MethodNotAllowed",
            fmt::format("{} is not supported on resources of kind {}", verb, Quote(kind.name)),
            DetailsOf(kind.Named(""))};
  }
  const Subresource* part = kind.FindSubresource(name);
  if (part == nullptr) return kind.custom ? call.Missing() : NoSuchPath();
  return std::ranges::find(part->verbs, verb) != part->verbs.end() ? Status() : MethodNotAllowed();
}

Status CheckVerb(const Call& call) {
  const Kind& kind = *call.kind;
  const RequestInfo& info = call.info;
  const std::string_view verb = info.verb;
  if (!info.subresource.empty()) return CheckSubresourceVerb(call);
  if (kind.Has(kCreateOnly) && NamesOneObject(info)) return NoSuchPath();
  const bool in_one_scope = !kind.resource.namespaced || !info.ns.empty();
  bool allowed = false;
  if (verb == "create") {
    allowed = info.name.empty() && in_one_scope;
  } else if (verb == "deletecollection") {
    allowed = in_one_scope && kind.name != "namespaces" && !kind.Has(kCreateOnly);
  } else if (verb == "list" || verb == "watch") {
    allowed = !kind.Has(kCreateOnly);
  } else if (kind.custom && !verb.empty() && info.name.empty()) {
    return BadRequest("name must be provided");
  } else {
    allowed = !verb.empty() && !info.name.empty();
  }
  return allowed ? Status() : MethodNotAllowed();
}

Status CheckObjectName(const RequestInfo& info) {
  if (!NamesOneObject(info)) return {};
  const Strings faults = kube::CheckPathSegment(info.name);
  if (faults.empty()) return {};
  return BadRequest(
      fmt::format("Name parameter invalid: {}: {}", Quote(info.name), Join(faults, ";")));
}

void WarnIfDeprecated(const Catalog& catalog, Call& call) {
  const Kind& kind = *call.kind;
  if (kind.name == "endpoints") {
    call.Warn("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice");
  }
  if (!kind.custom || !Flag(*kind.custom->version, "deprecated")) return;
  if (Has(*kind.custom->version, "deprecationWarning")) {
    call.Warn(Text(*kind.custom->version, "deprecationWarning"));
    return;
  }
  std::string warning = fmt::format("{} {} is deprecated", kind.api_version, kind.resource.kind);
  for (const SharedKind& other : catalog.All()) {
    if (other->name != kind.name || !other->custom || Flag(*other->custom->version, "deprecated"))
      continue;
    if (IsPreferredVersion(other->resource.version, kind.resource.version)) {
      warning += fmt::format("; use {} {}", other->api_version, kind.resource.kind);
    }
    break;
  }
  call.Warn(std::move(warning));
}

Task<Result<Response>> RouteWrite(Backend& backend, Call& call) {
  const std::string_view verb = call.info.verb;
  const std::string_view part = call.info.subresource;
  if (verb == "patch") return ServePatch(backend, call);
  if (verb == "update") return ServeUpdate(backend, call);
  if (verb == "delete") return ServeDelete(backend, call);
  if (verb == "deletecollection") return ServeDeleteCollection(backend, call);
  if (part == "binding" || call.kind->name == "bindings") return ServeBinding(backend, call);
  if (part == "eviction") return ServeEviction(backend, call);
  if (part == "token") return ServeToken(backend, call);
  return ServeCreate(backend, call);
}

}  // namespace

Task<Result<Response>> Route(Backend& backend, Call& call) {
  const RequestInfo& info = call.info;
  if (!info.is_resource()) co_return ServeNonResource(backend.catalog, call.request);
  call.kind = backend.catalog.Find(info.group, info.version, info.resource);
  if (!call.kind || !HasPath(*call.kind, info)) co_return UnknownPath(backend.catalog, info.group);
  WarnIfDeprecated(backend.catalog, call);
  ARCSIM_CO_TRY(CheckVerb(call));
  ARCSIM_CO_TRY(CheckObjectName(info));

  const std::string_view verb = info.verb;
  if (verb == "get") {
    co_return info.subresource == "log" ? ServeLog(backend, call) : ServeGet(backend, call);
  }
  if (verb == "list") co_return ServeList(backend, call);
  if (verb == "watch") co_return backend.watches.Open(call);
  if (!verb.starts_with("delete")) ARCSIM_CO_TRY(call.ReadWriteOptions());
  if (call.kind->Has(kCreateOnly) && !info.group.empty()) co_return ServeReview(backend, call);
  co_return co_await RouteWrite(backend, call);
}

}  // namespace arcsim::apiserver
