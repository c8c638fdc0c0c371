#include "fakes/schema/builtin.h"

#include "core/types/type.h"
#include "fakes/schema/kinds/kinds.h"

namespace arcsim::schema {
namespace {

std::vector<KindRules> AllKinds() {
  std::vector<KindRules> all;
  for (const auto family :
       {PodKinds, ConfigKinds, EventKinds, ClusterKinds, RbacKinds, WorkloadKinds, DefinitionKinds,
        ServiceKinds, JobKinds, QuotaKinds, StorageKinds, WebhookKinds, SigningRequestKinds}) {
    std::ranges::copy(family(), std::back_inserter(all));
  }
  return all;
}

const KindRules& RulesFor(const kube::Resource& resource) {
  static const std::vector<KindRules> all = AllKinds();
  static constexpr KindRules kOnlyMetadata;
  const auto found = std::ranges::find_if(all, [&resource](const KindRules& rules) {
    return rules.kind == resource.kind && rules.group == resource.group;
  });
  return found == all.end() ? kOnlyMetadata : *found;
}

const types::Type* TypeOfResource(const kube::Resource& resource) {
  return types::FindKind(resource.api_version(), resource.kind);
}

const Json& OrNothing(const Json* old) { return old == nullptr ? Nothing() : *old; }

}  // namespace

void DefaultBuiltin(const kube::Resource& resource, Json& object) {
  const KindRules& rules = RulesFor(resource);
  if (rules.defaults != nullptr && object.is_object()) rules.defaults(object);
}

void PrepareBuiltin(const kube::Resource& resource, Json& object, const Json* old) {
  const KindRules& rules = RulesFor(resource);
  if (rules.prepare != nullptr && object.is_object()) rules.prepare(object, OrNothing(old));
}

FieldErrors ValidateBuiltin(const kube::Resource& resource, const Json& object, const Json* old) {
  const KindRules& rules = RulesFor(resource);
  Report report(object, TypeOfResource(resource));
  const Field metadata = report.root()["metadata"];
  if (old == nullptr) {
    CheckNewMetadata(metadata, rules.metadata, resource.namespaced);
  } else {
    CheckUpdatedMetadata(metadata, At(*old, "metadata"), rules.metadata, resource.namespaced);
  }
  if (rules.check != nullptr) rules.check(report.root(), OrNothing(old));
  if (old != nullptr) {
    if (rules.checks_update_twice && !report.errors().empty()) rules.check(report.root(), *old);
    if (rules.check_change != nullptr) rules.check_change(report.root(), *old);
  }
  return std::move(report.errors());
}

FieldErrors ValidateBuiltinStatus(const kube::Resource& resource, const Json& object,
                                  const Json& old) {
  const KindRules& rules = RulesFor(resource);
  Report report(object, TypeOfResource(resource));
  MetadataRules metadata = rules.metadata;
  metadata.create_check_repeats = 0;
  CheckUpdatedMetadata(report.root()["metadata"], At(old, "metadata"), metadata,
                       resource.namespaced);
  if (rules.check_status != nullptr) rules.check_status(report.root(), old);
  return std::move(report.errors());
}

Strings BuiltinWarnings(const kube::Resource& resource, const Json& object, const Json* old) {
  const KindRules& rules = RulesFor(resource);
  if (rules.warn == nullptr) return {};
  Report report(object);
  rules.warn(report.root(), OrNothing(old));
  return std::move(report.warnings());
}

}  // namespace arcsim::schema
