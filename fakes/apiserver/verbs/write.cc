#include "fakes/apiserver/verbs/write.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/apiserver/admission/admission.h"
#include "fakes/apiserver/admission/quota.h"
#include "fakes/apiserver/auth/escalation.h"
#include "fakes/apiserver/kinds/strategy.h"
#include "fakes/apiserver/verbs/removal.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/schema/builtin.h"

namespace arcsim::apiserver {
namespace {

void DropRepeatedOwners(Call& call, Json& object) {
  if (Items(object, "metadata", "ownerReferences").size() < 2) return;
  Json& owners = object["metadata"]["ownerReferences"];
  Json distinct = Json::array();
  Strings repeated;
  for (Json& owner : owners) {
    if (std::find(distinct.begin(), distinct.end(), owner) == distinct.end()) {
      distinct.push_back(std::move(owner));
    } else {
      repeated.push_back(Text(owner, "uid"));
    }
  }
  owners = std::move(distinct);
  if (repeated.empty()) return;
  call.Warn(fmt::format(
      ".metadata.ownerReferences contains duplicate entries{}; API server dedups owner references "
      "in "
      "1.20+, and may reject such requests as early as 1.24; please fix your requests; duplicate "
      "UID(s) observed: {}",
      call.info.verb == "patch" ? " after mutating admission happens" : "", Join(repeated, ", ")));
}

void GenerateName(Backend& backend, const Call& call, Json& metadata) {
  constexpr std::size_t kMaxPrefix = 58;
  constexpr int kMaxTries = 8;
  const std::string prefix = Text(metadata, "generateName").substr(0, kMaxPrefix);
  if (prefix.empty() || !Text(metadata, "name").empty()) return;
  for (int tries = 0; tries < kMaxTries; ++tries) {
    metadata["name"] = prefix + backend.random.NameSuffix();
    if (!call.kind->table->Find(call.ns(), Text(metadata, "name"))) return;
  }
}

Status Validate(Call& call, const Json& object, const Json* old) {
  const Kind& kind = *call.kind;
  const bool whole = call.info.subresource.empty() || call.info.subresource == "scale";
  schema::FieldErrors errors;
  if (kind.custom) {
    const schema::CustomSchema& custom = kind.custom->schema;
    errors = whole ? custom.Validate(object, old) : custom.ValidateStatus(object, *old);
  } else if (call.info.subresource == "status") {
    errors = schema::ValidateBuiltinStatus(kind.resource, object, *old);
  } else {
    errors = schema::ValidateBuiltin(kind.resource, object, old);
  }
  // Events are validated as the core group's, whichever group they came through.
  ARCSIM_TRY(schema::ToStatus(errors, kind.storage().resource.group, Text(object, "kind"),
                              Text(object, "metadata", "name")));
  if (!whole) return {};
  for (std::string& warning : kind.custom ? schema::CustomSchema::Warnings(object, old)
                                          : schema::BuiltinWarnings(kind.resource, object, old)) {
    call.Warn(std::move(warning));
  }
  return {};
}

Status CheckResourceVersion(const Call& call, Json& object, const Json& old) {
  const kube::Resource& resource = call.kind->resource;
  const std::string& present = Text(old, "metadata", "resourceVersion");
  const std::string& sent = Text(object, "metadata", "resourceVersion");
  if (sent == present) return {};
  if (!sent.empty() && !ParseInt(sent)) {
    return {500, "", fmt::format("strconv.ParseUint: parsing {}: invalid syntax", Quote(sent))};
  }
  if (!sent.empty() && sent != "0") {
    return Conflict(call.kind->Named(call.info.name),
                    "the object has been modified; please apply your changes to the latest version "
                    "and try again");
  }
  if (call.kind->Has(kUpdateNeedsVersion)) {
    return schema::ToStatus({schema::FieldError::Invalid("metadata.resourceVersion", 0,
                                                         "must be specified for an update")},
                            resource.group, resource.plural, call.info.name);
  }
  object["metadata"]["resourceVersion"] = present;
  return {};
}

Status CheckCanCreate(const Call& call, const Json& object) {
  // It is etcd's client that refuses this, and a dry run never gets that far.
  if (call.info.verb == "create" && !call.dry_run &&
      !Text(object, "metadata", "resourceVersion").empty()) {
    return {500, "", "resourceVersion should not be set on objects to be created"};
  }
  const std::string& name = Text(object, "metadata", "name");
  const SharedJson present = call.kind->table->Find(call.ns(), name);
  if (!present) return {};
  const Status exists = AlreadyExists(call.kind->Named(name));
  return kube::Object(present).IsBeingDeleted() ? exists.WithContext("object is being deleted")
                                                : exists;
}

void ReportPruned(Backend& backend, const Call& call, const Json& object) {
  for (const schema::PrunedField& field : call.pruned) {
    backend.trace.Emit(event::FieldPruned{.kind = call.kind->resource.kind,
                                          .ns = std::string(call.ns()),
                                          .name = Text(object, "metadata", "name"),
                                          .path = field.path,
                                          .crd = call.kind->custom ? call.kind->name : "",
                                          .near_spelling = field.nearest,
                                          .user = call.user->name});
  }
}

// Returns the object as readers of the table get it.
SharedJson Commit(Backend& backend, AdmissionRequest& admission) {
  Call& call = admission.call;
  Json& object = *admission.object;
  const Kind& storage = call.kind->storage();
  ToStorageVersion(*call.kind, object);

  // What an apply or a webhook made has not been pruned yet. It is stored so, and pruned when read.
  Json served;
  if (storage.custom && (admission.patched || call.IsApply())) {
    served = object;
    auto pruned = storage.custom->schema.Decode(served);
    if (pruned.ok() && call.IsApply()) call.pruned = *std::move(pruned);
    if (served == object) served = nullptr;
  }
  if (call.dry_run) return Share(std::move(served.is_null() ? object : served));
  ReportPruned(backend, call, object);
  return storage.table->Put(std::move(object), call.user->name, std::move(served));
}

// What happens between mutating and validating admission.
Status PrepareUpdate(Backend& backend, Call& call, Json& object, const Json& old) {
  DropRepeatedOwners(call, object);
  ARCSIM_TRY(CheckEscalation(backend.rbac, call, object, &old));
  ARCSIM_TRY(CheckResourceVersion(call, object, old));
  ARCSIM_TRY(PrepareForUpdate(backend, call, object, old));
  ARCSIM_TRY(Validate(call, object, &old));
  if (Has(object, "metadata", "managedFields")) apply::KeepTimesIfUnchanged(old, object);
  return {};
}

Result<SharedJson> FinishUpdate(Backend& backend, AdmissionRequest& admission) {
  const Call& call = admission.call;
  ARCSIM_ASSIGN(const QuotaCharge charge, CheckQuota(backend, admission));
  if (CompletesDeletion(*call.kind, *admission.object, *admission.old)) {
    if (!call.dry_run) call.kind->table->Remove(call.ns(), call.info.name, call.user->name);
    ToStorageVersion(*call.kind, *admission.object);
    return Share(std::move(*admission.object));
  }
  if (!call.dry_run) Charge(backend, charge);
  return Commit(backend, admission);
}

Task<Result<Response>> CreateInsteadOfUpdate(Backend& backend, Call& call, Json object) {
  const std::string& uid = Text(object, "metadata", "uid");
  if (!uid.empty()) {
    co_return Conflict(call.kind->Named(call.info.name),
                       fmt::format("uid mismatch: the provided object specified uid {}, and no "
                                   "existing object was found",
                                   uid));
  }
  RequestInfo creation = call.info;
  creation.verb = "create";
  ARCSIM_CO_TRY(backend.rbac.Authorize(*call.user, creation));
  co_return co_await CreateObject(backend, call, std::move(object));
}

}  // namespace

Task<Result<Response>> CreateObject(Backend& backend, Call& call, Json object) {
  AdmissionRequest admission{call, *call.kind, Operation::kCreate, &object};
  ARCSIM_CO_TRY(co_await RunMutatingAdmission(backend, admission));
  DropRepeatedOwners(call, object);
  ARCSIM_CO_TRY(CheckEscalation(backend.rbac, call, object, nullptr));

  Json& metadata = object["metadata"];
  for (const char* field : {"deletionTimestamp", "deletionGracePeriodSeconds", "selfLink"}) {
    metadata.erase(field);
  }
  metadata["uid"] = backend.random.Uuid();
  metadata["creationTimestamp"] = FormatTime(backend.clock.Now());
  GenerateName(backend, call, metadata);
  ARCSIM_CO_TRY(PrepareForCreate(backend, call, object));
  ARCSIM_CO_TRY(Validate(call, object, nullptr));
  ARCSIM_CO_TRY(co_await RunValidatingAdmission(backend, admission));

  ARCSIM_CO_ASSIGN(const QuotaCharge charge, CheckQuota(backend, admission));
  ARCSIM_CO_TRY(CheckCanCreate(call, object));
  if (call.kind->name == kCrdName && backend.options.bookkeeping == Bookkeeping::kLean) {
    object["status"] = backend.crd_controller.DesiredStatus(object);
  }
  if (!call.dry_run) Charge(backend, charge);
  co_return ObjectReply(backend, call, Commit(backend, admission), 201);
}

Task<Result<Response>> UpdateObject(Backend& backend, Call& call, UpdateFunction make_updated,
                                    bool may_create) {
  while (true) {
    const SharedJson stored = call.Stored();
    if (!stored) {
      if (!may_create || !call.info.subresource.empty()) co_return call.Missing();
      ARCSIM_CO_ASSIGN(Json created, make_updated(Json()));
      co_return co_await CreateInsteadOfUpdate(backend, call, std::move(created));
    }
    const SharedJson old = InVersionOf(*call.kind, stored);
    ARCSIM_CO_ASSIGN(Json object, make_updated(*old));
    AdmissionRequest admission{call, *call.kind, Operation::kUpdate, &object, old.get()};
    ARCSIM_CO_TRY(co_await RunMutatingAdmission(backend, admission));
    ARCSIM_CO_TRY(PrepareUpdate(backend, call, object, *old));
    ARCSIM_CO_TRY(co_await RunValidatingAdmission(backend, admission));
    if (call.Stored() != stored) continue;
    ARCSIM_CO_ASSIGN(const SharedJson written, FinishUpdate(backend, admission));
    co_return ObjectReply(backend, call, written);
  }
}

Status MatchToUrl(const Call& call, Json& object) {
  Json& metadata = object["metadata"];
  if (metadata.is_null()) metadata = Json::object();
  const std::string& ns = Text(metadata, "namespace");
  if (call.ns().empty()) {
    metadata.erase("namespace");
  } else if (ns.empty()) {
    metadata["namespace"] = call.ns();
  } else if (ns != call.ns()) {
    return BadRequest(
        "the namespace of the provided object does not match the namespace sent on the request");
  }
  const std::string& name = Text(metadata, "name");
  if (call.info.verb == "create" || name == call.info.name) return {};
  if (name.empty()) {
    return BadRequest(fmt::format(
        "the name of the object ({} based on URL) was undeterminable: name must be provided",
        call.info.name));
  }
  return BadRequest(fmt::format(
      "the name of the object ({}) does not match the name on the URL ({})", name, call.info.name));
}

Status CheckStoredAs(const Call& call, std::string_view field, const Json& body,
                     const Json& stored) {
  const std::string& wanted = Text(body, "metadata", field);
  const std::string& found = Text(stored, "metadata", field);
  if (wanted.empty() || wanted == found) return {};
  const kube::Resource& resource = call.kind->resource;
  const std::string key =
      fmt::format("/registry/{}{}/{}", call.kind->custom ? resource.group + "/" : "",
                  resource.plural, StorageKey(call.ns(), call.info.name));
  return Conflict(
      call.kind->Named(call.info.name),
      fmt::format("StorageError: invalid object, Code: 4, Key: {}, ResourceVersion: 0, "
                  "AdditionalErrorMsg: {}",
                  key,
                  FailedPrecondition(field == "uid" ? "UID" : "ResourceVersion", wanted, found)));
}

void TrackManager(const Backend& backend, const Call& call, const Json& present, Json& object) {
  const bool tracked = present.is_null() ? backend.options.bookkeeping == Bookkeeping::kFull
                                         : Has(present, "metadata", "managedFields");
  if (!tracked && !Has(object, "metadata", "managedFields")) return;
  call.kind->field_manager().TrackUpdate(present, object, call.WriterAt(backend.clock.Now()));
}

}  // namespace arcsim::apiserver
