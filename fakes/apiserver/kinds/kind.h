#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kube/resource.h"
#include "core/types/type.h"
#include "fakes/apiserver/errors.h"
#include "fakes/apiserver/storage/table.h"
#include "fakes/apply/field_manager.h"
#include "fakes/schema/custom_schema.h"

namespace arcsim::apiserver {

// How one kind differs from another. A kind has any number of them.
enum Trait : unsigned {
  kHasStatus = 1U << 0U,
  kHasScale = 1U << 1U,
  kHasGeneration = 1U << 2U,
  kCreatedByUpdate = 1U << 3U,
  kUpdateNeedsVersion = 1U << 4U,
  kDeleteGivesObject = 1U << 5U,
  kOrphansByDefault = 1U << 6U,
  kCreateOnly = 1U << 7U,  // Never stored, like TokenReview and Binding.
  kInCategoryAll = 1U << 8U,
  kInCategoryExtensions = 1U << 9U,
};

// A field that a field selector may name, beside metadata.name and metadata.namespace.
struct SelectableField {
  std::string label;
  std::string path;         // In the stored object, if it is not the label.
  std::string when_absent;  // What a missing value counts as.
  std::string other_path;   // Where to look first if the value is missing.
};

// A subresource other than status and scale.
struct Subresource {
  std::string name;
  Strings verbs;
  kube::Resource body;  // Its group, version and kind, if they are not the parent's.
};

// One served version of one resource. Immutable: a changed CRD makes new ones.
struct Kind {
  struct Custom {
    SharedJson crd;
    SharedJson version;  // Its entry in spec.versions.
    schema::CustomSchema schema;
    SharedJson open_api_schema;
  };

  bool Has(Trait trait) const { return (traits & trait) != 0; }
  Subject Named(std::string_view object) const { return {resource.group, resource.plural, object}; }
  // For the refusals that name the kind where others name the resource.
  Subject NamedByKind(std::string_view object) const {
    return {resource.group, resource.kind, object};
  }
  // Whether its CRD is being deleted.
  bool IsTerminating() const {
    return custom && arcsim::Has(*custom->crd, "metadata", "deletionTimestamp");
  }
  // Null if it is not among `subresources`.
  const Subresource* FindSubresource(std::string_view part) const;
  const Kind& storage() const { return stored_as ? *stored_as : *this; }
  const types::Type& type() const;
  apply::FieldManager field_manager() const;

  kube::Resource resource;
  std::string name;  // "pods" or "deployments.apps".
  std::string api_version;
  std::string singular;
  std::string list_kind;
  Strings short_names;
  Strings categories;
  unsigned traits = 0;
  std::vector<SelectableField> fields;
  std::vector<Subresource> subresources;
  std::optional<Custom> custom;

  Table* table = nullptr;
  // The version that the table holds, if it is not this one.
  std::shared_ptr<const Kind> stored_as;
};

using SharedKind = std::shared_ptr<const Kind>;

// The built-in kinds, in the order of discovery, without their tables.
const std::vector<Kind>& BuiltinKinds();

// The package of a built-in kind in a real server, which some messages name: "core", "rbac".
std::string GoPackageOf(const Kind& kind);

// A stored object in the version that `kind` serves. Null stays null.
SharedJson InVersionOf(const Kind& kind, SharedJson stored);
// Turns an object of `kind` into the version that its table holds.
void ToStorageVersion(const Kind& kind, Json& object);
// Makes a custom resource what reading it as `kind` gives: pruned, defaulted and in that version.
void DecodeStored(const Kind& kind, Json& object);

inline const kube::Resource kScales{"autoscaling", "v1", "", "Scale"};
inline const kube::Resource kLimitRanges{"", "v1", "limitranges", "LimitRange"};
inline const kube::Resource kDisruptionBudgets{"policy", "v1", "poddisruptionbudgets",
                                               "PodDisruptionBudget"};
inline const kube::Resource kPriorityClasses{"scheduling.k8s.io", "v1", "priorityclasses",
                                             "PriorityClass", false};
inline const kube::Resource kRuntimeClasses{"node.k8s.io", "v1", "runtimeclasses", "RuntimeClass",
                                            false};
inline const kube::Resource kSigningRequests{
    "certificates.k8s.io", "v1", "certificatesigningrequests", "CertificateSigningRequest", false};
inline const kube::Resource kMutatingWebhooks{"admissionregistration.k8s.io", "v1",
                                              "mutatingwebhookconfigurations",
                                              "MutatingWebhookConfiguration", false};
inline const kube::Resource kValidatingWebhooks{"admissionregistration.k8s.io", "v1",
                                                "validatingwebhookconfigurations",
                                                "ValidatingWebhookConfiguration", false};

// The names of the kinds that have rules of their own in several places.
inline constexpr std::string_view kCrdName = "customresourcedefinitions.apiextensions.k8s.io";
inline constexpr std::string_view kPriorityClassName = "priorityclasses.scheduling.k8s.io";
inline constexpr std::string_view kSigningRequestName =
    "certificatesigningrequests.certificates.k8s.io";
inline constexpr std::string_view kRbacGroup = "rbac.authorization.k8s.io";

}  // namespace arcsim::apiserver
