#include "fakes/schema/custom_schema.h"

#include <limits>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/go_text.h"
#include "fakes/schema/crd/compiled_schema.h"
#include "fakes/schema/custom/decode.h"
#include "fakes/schema/custom/extension_rules.h"
#include "fakes/schema/custom/value_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/metadata.h"

namespace arcsim::schema {
namespace {

constexpr MetadataRules kCustomMetadata{.qualified_finalizers = false};

bool CheckTypeMeta(Field object, const kube::Resource& resource) {
  const Field kind = object["kind"];
  const Field api_version = object["apiVersion"];
  if (kind.text() != resource.kind) kind.Invalid("must be " + resource.kind);
  if (api_version.text() != resource.api_version()) {
    api_version.Invalid("must be " + resource.api_version());
  }
  return object.report().errors().empty();
}

// The field at a path such as ".spec.replicas".
Field AtScalePath(Field object, const std::string& path) {
  const Json* value = &object.json();
  for (const std::string& key : Split(Trim(path, "."), '.')) value = &At(*value, key);
  return object[path].With(*value);
}

void WrongAccessorType(Field field, const Json& zero, std::string_view wanted) {
  const Json& value = field.json();
  field.Invalid(zero, fmt::format("{} accessor error: {} is of the type {}, expected {}",
                                  field.name(), value.is_string() ? field.text() : ShowValue(value),
                                  kube::GoTypeName(value), wanted));
}

void CheckReplicas(Field replicas) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int32_t>::max();
  if (replicas.present() && !replicas.json().is_number_integer()) {
    WrongAccessorType(replicas, 0, "int64");
  } else if (replicas.integer() < 0) {
    replicas.Invalid("should be a non-negative integer");
  } else if (replicas.integer() > kMost) {
    replicas.Invalid(fmt::format("should be less than or equal to {}", kMost));
  }
}

void CheckScaleStatus(Field object, const Json& scale) {
  if (scale.is_null()) return;
  CheckReplicas(AtScalePath(object, Text(scale, "statusReplicasPath")));
  if (Text(scale, "labelSelectorPath").empty()) return;
  const Field selector = AtScalePath(object, Text(scale, "labelSelectorPath"));
  if (selector.present() && !selector.json().is_string()) WrongAccessorType(selector, "", "string");
}

bool WritesOnlyMetadata(const Json& object, const Json& old) {
  return std::ranges::all_of(AsEntries(object), [&](const auto& entry) {
    return entry.first == "metadata" || entry.second.IsSameAs(At(old, entry.first));
  });
}

// If the stored object already has a duplicate list item, the server skips this check.
void CheckListsStayUnique(const Node& root, const Node& schema, Field value, const Json* old) {
  FieldErrors& errors = value.report().errors();
  const std::size_t earlier = errors.size();
  CheckUniqueLists(schema, value);
  if (old == nullptr || errors.size() == earlier) return;
  Report before(*old);
  CheckUniqueLists(root, before.root());
  if (!before.errors().empty()) errors.resize(earlier);
}

}  // namespace

CustomSchema::CustomSchema(const Json& crd, std::string_view version) {
  const Json& spec = At(crd, "spec");
  const Json& served = FindItem(At(spec, "versions"), "name", version);
  resource_ = {Text(spec, "group"), std::string(version), Text(spec, "names", "plural"),
               Text(spec, "names", "kind"), Text(spec, "scope") == "Namespaced"};
  scale_ = At(served, "subresources", "scale");
  const std::shared_ptr<const CompiledSchema> compiled =
      CompileSchema(At(served, "schema", "openAPIV3Schema"));
  root_ = {compiled, &compiled->root};
}

Result<std::vector<PrunedField>> CustomSchema::Decode(Json& object, const Json& earlier) const {
  std::vector<PrunedField> pruned;
  if (Json* metadata = Find(object, "metadata")) {
    ARCSIM_TRY(NormalizeMetadata(*metadata, "metadata", pruned, At(earlier, "metadata")));
  }
  // An object of another kind is left for Validate to refuse.
  if (const Json& kind = At(object, "kind"); kind.is_string() && AsText(kind) != resource_.kind) {
    return pruned;
  }
  std::ranges::move(PruneAndDefault(*root_, object, true, earlier), std::back_inserter(pruned));
  ARCSIM_TRY(NormalizeEmbedded(*root_, object, "", pruned));
  return pruned;
}

Status CustomSchema::Default(Json& object) const {
  DefaultOnly(*root_, object);
  Json* metadata = Find(object, "metadata");
  std::vector<PrunedField> pruned;
  return metadata == nullptr ? Status() : NormalizeMetadata(*metadata, "metadata", pruned);
}

void CustomSchema::Prune(Json& object) const { PruneOnly(*root_, object); }

FieldErrors CustomSchema::Validate(const Json& object, const Json* old) const {
  Report report(object);
  const Field root = report.root();
  if (!CheckTypeMeta(root, resource_)) return std::move(report.errors());
  if (old == nullptr) {
    CheckNewMetadata(root["metadata"], kCustomMetadata, resource_.namespaced);
  } else {
    CheckUpdatedMetadata(root["metadata"], At(*old, "metadata"), kCustomMetadata,
                         resource_.namespaced);
  }
  CheckValue(*root_, root, old);
  if (!scale_.is_null()) CheckReplicas(AtScalePath(root, Text(scale_, "specReplicasPath")));
  CheckScaleStatus(root, scale_);
  CheckEmbeddedResources(*root_, root);
  // A duplicate that the stored object has is allowed, so only a new value can be refused.
  if (old == nullptr || !WritesOnlyMetadata(object, *old))
    CheckListsStayUnique(*root_, *root_, root, old);
  return std::move(report.errors());
}

FieldErrors CustomSchema::ValidateStatus(const Json& object, const Json& old) const {
  Report report(object);
  const Field root = report.root();
  if (!CheckTypeMeta(root, resource_)) return std::move(report.errors());
  // The write cannot change anything else, not even metadata.
  const Field status = root["status"];
  const Node* schema = status.present() ? root_->FindProperty("status") : nullptr;
  if (schema != nullptr) CheckValue(*schema, status, &At(old, "status"));
  CheckScaleStatus(root, scale_);
  if (schema != nullptr) CheckListsStayUnique(*root_, *schema, status, &old);
  return std::move(report.errors());
}

Strings CustomSchema::Warnings(const Json& object, const Json* old) {
  Strings warnings;
  for (const Json& finalizer : Items(object, "metadata", "finalizers")) {
    const std::string& name = AsText(finalizer);
    if (!IsUnqualifiedFinalizer(name)) continue;
    if (old != nullptr && ContainsText(At(*old, "metadata", "finalizers"), name)) continue;
    warnings.push_back(fmt::format(
        "metadata.finalizers: {}: prefer a domain-qualified finalizer name {}to avoid accidental "
        "conflicts with other finalizer writers",
        Quote(name), Contains(name, ".") ? "including a path (/) " : ""));
  }
  std::ranges::sort(warnings);
  return warnings;
}

}  // namespace arcsim::schema
