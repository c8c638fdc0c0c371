#include "fakes/schema/metadata.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/internal_form.h"

namespace arcsim::schema {
namespace {

void CheckOwner(Field owners, const Json& owner) {
  const std::string& api_version = Text(owner, "apiVersion");
  if (api_version.empty() || api_version.ends_with('/') ||
      std::ranges::count(api_version, '/') > 1) {
    owners["apiVersion"].Invalid(api_version, "version must not be empty");
  }
  for (const std::string_view key : {"kind", "name", "uid"}) {
    if (Text(owner, key).empty()) owners[key].Invalid("must not be empty");
  }
  if (api_version == "v1" && Text(owner, "kind") == "Event") {
    owners.AddError(FieldError::Kind::kInvalid,
                    InternalForm(types::Named("meta.v1.OwnerReference"), owner),
                    "/v1, Kind=Event is disallowed from being an owner");
  }
}

void CheckOwners(Field owners) {
  const Json* controller = nullptr;
  for (const Json& owner : AsItems(owners.json())) {
    CheckOwner(owners, owner);
    if (!Flag(owner, "controller")) continue;
    if (controller == nullptr) {
      controller = &owner;
      continue;
    }
    owners.AddError(
        FieldError::Kind::kInvalid,
        InternalForm(*types::Named("meta.v1.ObjectMeta").Find("ownerReferences")->type,
                     owners.json()),
        fmt::format("Only one reference can have Controller set to true. Found \"true\" in "
                    "references for {}/{} and {}/{}",
                    Text(*controller, "kind"), Text(*controller, "name"), Text(owner, "kind"),
                    Text(owner, "name")));
  }
}

void CheckFinalizers(Field finalizers) {
  const Json& names = finalizers.json();
  for (const Json& name : AsItems(names)) finalizers.Check(kube::CheckQualifiedName, AsText(name));
  if (ContainsText(names, "orphan") && ContainsText(names, "foregroundDeletion")) {
    finalizers.Invalid("finalizer orphan and foregroundDeletion cannot be both set");
  }
}

void CheckFinalizersAreQualified(Field metadata, const MetadataRules& rules) {
  if (!rules.qualified_finalizers) return;
  for (const Field finalizer : metadata["finalizers"].items()) CheckQualifiedFinalizer(finalizer);
}

void CheckNames(Field metadata, TextRule rule, bool namespaced) {
  if (const Field prefix = metadata["generateName"]; !prefix.empty()) {
    const Strings problems = rule == kube::CheckPathSegment
                                 ? kube::CheckPathSegmentPrefix(prefix.text())
                                 : rule(MaskTrailingDash(prefix.text()));
    for (const std::string& problem : problems) prefix.Invalid(problem);
  }
  if (const Field name = metadata["name"]; name.Require("name or generateName is required")) {
    name.Check(rule);
  }
  if (const Field ns = metadata["namespace"]; namespaced) {
    ns.RequireAndCheck(kube::CheckDnsLabel);
  } else {
    ns.ForbidIfPresent("not allowed on this type");
  }
}

// What an update shares with the stored object passed these checks when that was stored.
void CheckLabelsAnnotationsAndOwners(Field metadata, const Json& stored = Nothing()) {
  const auto is_new = [&](std::string_view key) {
    return !At(metadata.json(), key).IsSharedWith(At(stored, key));
  };
  if (is_new("labels")) CheckLabels(metadata["labels"]);
  if (is_new("annotations")) CheckAnnotations(metadata["annotations"]);
  if (is_new("ownerReferences")) CheckOwners(metadata["ownerReferences"]);
}

void CheckMetadata(Field metadata, const MetadataRules& rules, bool namespaced,
                   const Json& stored) {
  const auto is_kept = [&](const char* key) {
    return At(metadata.json(), key).IsSameAs(At(stored, key));
  };
  if (stored.is_null() || !is_kept("name") || !is_kept("generateName") || !is_kept("namespace")) {
    CheckNames(metadata, rules.name, namespaced);
  }
  metadata["generation"].CheckNotNegative();
  CheckLabelsAnnotationsAndOwners(metadata, stored);
  if (is_kept("finalizers")) return;
  CheckFinalizers(metadata["finalizers"]);
  CheckFinalizersAreQualified(metadata, rules);
}

void CheckNoNewFinalizers(Field finalizers, const Json& before) {
  std::set<std::string> added;
  for (const Json& name : AsItems(finalizers.json())) {
    if (!ContainsText(before, AsText(name))) added.insert(Quote(AsText(name)));
  }
  if (added.empty()) return;
  finalizers.Forbidden(fmt::format(
      "no new finalizers can be added if the object is being deleted, found new finalizers "
      "[]string{{{}}}",
      Join(Strings(added.begin(), added.end()), ", ")));
}

void CheckMetadataTransition(Field metadata, const Json& before) {
  if (Has(before, "deletionTimestamp")) {
    CheckNoNewFinalizers(metadata["finalizers"], At(before, "finalizers"));
  }
  if (const Field version = metadata["resourceVersion"]; version.empty()) {
    version.Invalid("must be specified for an update");
  }
  if (const Field generation = metadata["generation"];
      generation.integer() < Int(before, "generation")) {
    generation.Invalid(generation.integer(), "must not be decremented");
  }
  for (const std::string_view key : {"name", "namespace", "uid", "creationTimestamp",
                                     "deletionTimestamp", "deletionGracePeriodSeconds"}) {
    metadata[key].CheckUnchanged(At(before, key));
  }
}

}  // namespace

bool IsUnqualifiedFinalizer(std::string_view name) {
  return !Contains(name, "/") && !IsOneOf(name, {"kubernetes", "orphan", "foregroundDeletion"});
}

void CheckQualifiedFinalizer(Field finalizer) {
  if (IsUnqualifiedFinalizer(finalizer.text())) {
    finalizer.Invalid("name is neither a standard finalizer name nor is it fully qualified");
  }
}

void CheckNewMetadata(Field metadata, const MetadataRules& rules, bool namespaced) {
  CheckMetadata(metadata, rules, namespaced, Nothing());
}

void CheckUpdatedMetadata(Field metadata, const Json& before, const MetadataRules& rules,
                          bool namespaced) {
  // A write to the status leaves all the fields as they were stored, and they were checked then.
  const auto is_stored = [&](const auto& field) {
    return field.second.IsSameAs(At(before, field.first));
  };
  if (metadata.json().size() == before.size() &&
      std::ranges::all_of(AsEntries(metadata.json()), is_stored))
    return;
  // A single pass shows whether there is any error. Only if there is one are the checks run in the
  // server's order, with its repeats.
  FieldErrors& errors = metadata.report().errors();
  const std::size_t earlier = errors.size();
  CheckMetadata(metadata, rules, namespaced, before);
  CheckMetadataTransition(metadata, before);
  if (errors.size() == earlier) return;
  errors.resize(earlier);

  CheckNewMetadata(metadata, kBareMetadata, namespaced);
  CheckMetadataTransition(metadata, before);
  CheckLabelsAnnotationsAndOwners(metadata);
  if (rules.repeats_update_checks) {
    CheckMetadataTransition(metadata, before);
    CheckLabelsAnnotationsAndOwners(metadata);
    CheckFinalizersAreQualified(metadata, rules);
  }
  for (int i = 0; i < rules.create_check_repeats; ++i)
    CheckNewMetadata(metadata, rules, namespaced);
}

}  // namespace arcsim::schema
