#include "fakes/apiserver/kinds/crd_controller.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/kube/go_text.h"
#include "core/kube/object.h"
#include "fakes/apiserver/kinds/conditions.h"
#include "fakes/apiserver/verbs/removal.h"

namespace arcsim::apiserver {
namespace {

constexpr std::string_view kCleanupFinalizer = "customresourcecleanup.apiextensions.k8s.io";

// The names that other CRDs of a group have had accepted.
struct TakenNames {
  std::set<std::string> resources;
  std::set<std::string> kinds;
};

TakenNames NamesOfOtherCrds(const Json& crd, const Table& crds) {
  TakenNames taken;
  for (const SharedJson& other : crds.In("")) {
    if (Text(*other, "spec", "group") != Text(crd, "spec", "group")) continue;
    if (Text(*other, "metadata", "name") == Text(crd, "metadata", "name")) continue;
    const Json& names = At(*other, "status", "acceptedNames");
    taken.resources.insert({Text(names, "plural"), Text(names, "singular")});
    for (const Json& name : Items(names, "shortNames")) taken.resources.insert(AsText(name));
    taken.kinds.insert({Text(names, "kind"), Text(names, "listKind")});
  }
  return taken;
}

// Copies into `accepted` the names of `wanted` that are free. Returns the reason and text of the
// last conflict.
std::pair<std::string, std::string> AcceptNames(const Json& wanted, const TakenNames& taken,
                                                Json& accepted) {
  std::pair<std::string, std::string> conflict;
  const auto accept = [&](const char* field, const char* reason,
                          const std::set<std::string>& used) {
    const Json& value = At(wanted, field);
    Strings clashes;
    for (const std::string& name : value.is_string() ? Strings{AsText(value)} : ToStrings(value)) {
      if (used.contains(name)) clashes.push_back(Quote(name) + " is already in use");
    }
    if (!clashes.empty()) {
      conflict = {reason, kube::Aggregate(clashes)};
    } else if (value.is_null()) {
      accepted.erase(field);
    } else {
      accepted[field] = value;
    }
  };
  accept("plural", "PluralConflict", taken.resources);
  accept("singular", "SingularConflict", taken.resources);
  accept("shortNames", "ShortNamesConflict", taken.resources);
  accept("kind", "KindConflict", taken.kinds);
  accept("listKind", "ListKindConflict", taken.kinds);
  accept("categories", "", {});
  return conflict;
}

// Groups of the Kubernetes project itself need an annotation, which a condition reports on.
void SetApprovalCondition(const Json& crd, Json& status, Time now) {
  const std::string group = "." + Text(crd, "spec", "group");
  if (!group.ends_with(".k8s.io") && !group.ends_with(".kubernetes.io")) return;
  const std::string& approval = Text(crd, "metadata", "annotations", "api-approved.kubernetes.io");
  const bool approved = !approval.starts_with("unapproved");
  SetCondition(status,
               {"KubernetesAPIApprovalPolicyConformant", approved,
                approved ? "ApprovedAnnotation" : "UnapprovedAnnotation",
                approved ? "approved in " + approval : "not approved: " + Quote(approval)},
               now);
}

Kind CustomKind(const SharedJson& crd, const Json& version) {
  const Json& names = At(*crd, "status", "acceptedNames");
  const kube::Resource resource{Text(*crd, "spec", "group"), Text(version, "name"),
                                Text(*crd, "spec", "names", "plural"), Text(names, "kind"),
                                Text(*crd, "spec", "scope") == "Namespaced"};
  Kind kind{.resource = resource,
            .name = Text(*crd, "metadata", "name"),
            .api_version = resource.api_version(),
            .singular = Text(names, "singular"),
            .list_kind = Text(names, "listKind"),
            .short_names = ToStrings(At(names, "shortNames")),
            .categories = ToStrings(At(names, "categories")),
            .traits = kHasGeneration | kUpdateNeedsVersion,
            .custom = Kind::Custom{crd, SharedJson(crd, &version),
                                   schema::CustomSchema(*crd, resource.version),
                                   SharedJson(crd, &At(version, "schema", "openAPIV3Schema"))}};
  if (Has(version, "subresources", "status")) kind.traits |= kHasStatus;
  if (Has(version, "subresources", "scale")) kind.traits |= kHasScale;
  for (const Json& field : Items(version, "selectableFields")) {
    kind.fields.push_back({std::string(Trim(Text(field, "jsonPath"), "."))});
  }
  return kind;
}

}  // namespace

CrdController::CrdController(Clock& clock, Store& store, Catalog& catalog)
    : clock_(clock),
      store_(store),
      catalog_(catalog),
      crds_(store.TableOf(kube::kCustomResourceDefinitions)),
      subscription_(crds_.Subscribe([this](const Change* change) { NoteChange(change); })) {}

void CrdController::NoteChange(const Change* change) {
  if (change == nullptr) return;
  changed_.insert(change->key);
  if (!change->before) return;
  // It may have given up a name that another is waiting for.
  for (const SharedJson& crd : crds_.In("")) {
    if (!HasCondition(At(*crd, "status"), "NamesAccepted")) {
      changed_.insert(Text(*crd, "metadata", "name"));
    }
  }
}

void CrdController::Reconcile() {
  for (const std::string& name : terminating_) {
    if (storage_kinds_.at(name)->table->empty()) changed_.insert(name);
  }
  while (!changed_.empty()) Sync(changed_.extract(changed_.begin()).value());
}

Json CrdController::DesiredStatus(const Json& crd) const {
  Json status = At(crd, "status");
  const Time now = clock_.Now();
  const auto [reason, message] =
      AcceptNames(At(crd, "spec", "names"), NamesOfOtherCrds(crd, crds_), status["acceptedNames"]);
  SetApprovalCondition(crd, status, now);
  if (reason.empty()) {
    SetCondition(status, {"NamesAccepted", true, "NoConflicts", "no conflicts found"}, now);
    SetCondition(
        status,
        {"Established", true, "InitialNamesAccepted", "the initial names have been accepted"}, now);
    return status;
  }
  SetCondition(status, {"NamesAccepted", false, reason, message}, now);
  if (!HasCondition(status, "Established")) {
    SetCondition(status, {"Established", false, "NotAccepted", "not all names are accepted"}, now);
  }
  return status;
}

void CrdController::MarkTerminating(Json& crd, Time now) {
  Json& finalizers = crd["metadata"]["finalizers"];
  if (!ContainsText(finalizers, kCleanupFinalizer)) finalizers.push_back(kCleanupFinalizer);
  SetCondition(
      crd["status"],
      {"Terminating", true, "InstanceDeletionPending",
       "CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon"},
      now);
}

void CrdController::Sync(const std::string& name) {
  terminating_.erase(name);
  const SharedJson crd = crds_.Find("", name);
  if (!crd) {
    StopServing(name);
    return;
  }
  Json status = DesiredStatus(*crd);
  // The built-in API answers for its groups first.
  const bool shadowed = catalog_.IsBuiltinGroup(Text(*crd, "spec", "group"));
  if (!shadowed && HasCondition(At(*crd, "status"), "Established")) Serve(crd);

  const kube::Object view(crd);
  const bool cleaning = view.IsBeingDeleted() && view.HasFinalizer(kCleanupFinalizer);
  const bool clean = cleaning && CleanUp(crd);
  if (clean && view.finalizers().size() == 1) {
    crds_.Remove("", name, kServerUser);
    return;
  }
  if (clean) {
    SetCondition(status,
                 {"Terminating", false, "InstanceDeletionCompleted", "removed all instances"},
                 clock_.Now());
  } else if (cleaning) {
    terminating_.insert(name);
    SetCondition(status,
                 {"Terminating", true, "InstanceDeletionInProgress",
                  "CustomResource deletion is in progress"},
                 clock_.Now());
  }
  if (!clean && status == view.status()) return;

  Json updated = *crd;
  updated["status"] = std::move(status);
  if (clean) RemoveFinalizer(updated, kCleanupFinalizer);
  crds_.Put(std::move(updated), kServerUser);
}

void CrdController::Serve(const SharedJson& crd) {
  const std::string& name = Text(*crd, "metadata", "name");
  SharedKind& storage = storage_kinds_[name];
  const SharedKind previous = storage;
  if (previous && previous->custom->crd == crd) return;

  std::vector<Kind> kinds;
  for (const Json& version : Items(*crd, "spec", "versions")) {
    Kind kind = CustomKind(crd, version);
    kind.table = &store_.TableOf(kind.resource);
    if (Flag(version, "storage")) {
      storage = std::make_shared<const Kind>(std::move(kind));
    } else if (Flag(version, "served")) {
      kinds.push_back(std::move(kind));
    }
  }
  ARCSIM_CHECK(storage != nullptr);
  std::vector<SharedKind> served;
  if (Flag(*storage->custom->version, "served")) served.push_back(storage);
  for (Kind& kind : kinds) {
    kind.stored_as = storage;
    served.push_back(std::make_shared<const Kind>(std::move(kind)));
  }
  catalog_.SetCustom(name, std::move(served));

  // A real server starts a new cache, and so ends all watches, whenever the spec changes.
  if (!previous ||
      At(*previous->custom->crd, "metadata", "generation") != At(*crd, "metadata", "generation")) {
    storage->table->DecodeAgain([&](Json& object) { DecodeStored(*storage, object); }, kServerUser);
  }
}

void CrdController::StopServing(const std::string& name) {
  const auto node = storage_kinds_.extract(name);
  if (node.empty()) return;
  catalog_.SetCustom(name, {});
  node.mapped()->table->ForgetHistory();
}

bool CrdController::CleanUp(const SharedJson& crd) {
  const auto found = storage_kinds_.find(Text(*crd, "metadata", "name"));
  if (found == storage_kinds_.end()) return true;
  const Kind& kind = *found->second;
  for (const SharedJson& instance : kind.table->In("")) {
    ARCSIM_CHECK(RemoveObject(kind, instance, {.user = kServerUser, .now = clock_.Now()}).ok());
  }
  return kind.table->empty();
}

}  // namespace arcsim::apiserver
