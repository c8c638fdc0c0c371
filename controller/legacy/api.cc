#include "controller/legacy/api.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/types/round_trip.h"

namespace arcsim::legacy {
namespace {

using types::Field;
using types::Type;
using Names = std::initializer_list<std::string_view>;

// Whether Go writes a field that is unset, and whether it tells unset from zero.
enum class Presence { kAlways, kAlwaysPointer, kOmitted, kOmittedPointer };

Type Struct(const std::string& name) {
  return {.shape = types::Shape::kStruct, .full_name = name, .go_name = name};
}

void Declare(Type& owner, Names names, const Type& type, Presence presence = Presence::kOmitted) {
  for (const std::string_view name : names) {
    owner.fields.push_back(
        {.name = name,
         .type = &type,
         .pointer = presence == Presence::kAlwaysPointer || presence == Presence::kOmittedPointer,
         .omit_empty = presence == Presence::kOmitted || presence == Presence::kOmittedPointer});
  }
  std::ranges::sort(owner.fields, {}, &Field::name);
}

const Field& FieldOf(std::string_view type, std::string_view name) {
  const Field* field = types::Named(type).Find(name);
  ARCSIM_CHECK(field != nullptr);
  return *field;
}

// Declares fields that are just like those of the same names in a built-in type.
void DeclareLikeBuiltIn(Type& owner, std::string_view from, Names names) {
  for (const std::string_view name : names) {
    const Field& field = FieldOf(from, name);
    Declare(owner, {name}, *field.type,
            field.pointer ? Presence::kOmittedPointer : Presence::kOmitted);
  }
}

// The Go types of one version. They point at one another, so they cannot move.
class GoTypes {
 public:
  explicit GoTypes(bool has_newer_fields) {
    DeclareRunnerSpec();
    if (has_newer_fields) {
      Declare(runner_spec_, {"volumeStorageMedium"}, string_, Presence::kOmittedPointer);
      Declare(runner_spec_, {"dnsConfig"}, dns_configs_);
    }
    Declare(template_, {"metadata"}, metadata_);
    Declare(template_, {"spec"}, runner_spec_);
    Declare(replicated_spec_, {"replicas"}, integer_, Presence::kOmittedPointer);
    Declare(replicated_spec_, {"selector"}, types::Named("meta.v1.LabelSelector"),
            Presence::kAlwaysPointer);
    Declare(replicated_spec_, {"template"}, template_);
    DeclareKind(runner_, runner_spec_);
    DeclareKind(replicated_, replicated_spec_);
  }
  GoTypes(const GoTypes&) = delete;
  GoTypes& operator=(const GoTypes&) = delete;

  const Type& Of(const kube::Resource& resource) const {
    return resource == names::kLegacyRunners ? runner_ : replicated_;
  }

 private:
  void DeclareRunnerSpec() {
    constexpr std::string_view kPod = "core.v1.PodSpec";
    constexpr std::string_view kContainer = "core.v1.Container";
    Type& spec = runner_spec_;
    Declare(spec, {"enterprise", "organization", "repository", "group", "workDir"}, string_);
    Declare(spec, {"image"}, string_, Presence::kAlways);
    Declare(spec, {"labels"}, *FieldOf(kContainer, "args").type);
    Declare(spec, {"ephemeral", "dockerEnabled", "dockerdWithinRunnerContainer"},
            *FieldOf(kPod, "enableServiceLinks").type, Presence::kOmittedPointer);
    Declare(spec, {"dockerMTU"}, integer_, Presence::kOmittedPointer);
    Declare(spec, {"dockerRegistryMirror"}, string_, Presence::kOmittedPointer);
    Declare(spec, {"volumeSizeLimit"}, *FieldOf(kPod, "overhead").type->element,
            Presence::kOmittedPointer);
    Declare(spec, {"sidecarContainers"}, *FieldOf(kPod, "containers").type);
    Declare(spec, {"dockerdContainerResources"}, *FieldOf(kContainer, "resources").type);
    Declare(spec, {"dockerVolumeMounts"}, *FieldOf(kContainer, "volumeMounts").type);
    DeclareLikeBuiltIn(spec, kContainer,
                       {"imagePullPolicy", "env", "envFrom", "resources", "volumeMounts"});
    DeclareLikeBuiltIn(
        spec, kPod,
        {"containers", "initContainers", "ephemeralContainers", "volumes", "enableServiceLinks",
         "nodeSelector", "serviceAccountName", "automountServiceAccountToken", "securityContext",
         "imagePullSecrets", "affinity", "tolerations", "terminationGracePeriodSeconds",
         "hostAliases", "runtimeClassName"});
  }

  // The status passes through as it is: the API server ignores it wherever a whole object is
  // written.
  void DeclareKind(Type& kind, const Type& spec) {
    Declare(kind, {"apiVersion", "kind"}, string_);
    Declare(kind, {"metadata"}, metadata_);
    Declare(kind, {"spec"}, spec);
    Declare(kind, {"status"}, anything_, Presence::kOmittedPointer);
  }

  const Type& metadata_ = types::Named("meta.v1.ObjectMeta");
  Type string_{.shape = types::Shape::kString, .go_name = "string"};
  Type integer_{.shape = types::Shape::kInt64, .go_name = "int"};
  Type anything_{.shape = types::Shape::kAny};
  Type dns_configs_{.shape = types::Shape::kList,
                    .go_name = "[]v1.PodDNSConfig",
                    .element = &types::Named("core.v1.PodDNSConfig")};
  Type runner_spec_ = Struct("v1alpha1.RunnerSpec");
  Type template_ = Struct("v1alpha1.RunnerTemplate");
  Type replicated_spec_ = Struct("v1alpha1.RunnerDeploymentSpec");
  Type runner_ = Struct("v1alpha1.Runner");
  Type replicated_ = Struct("v1alpha1.RunnerDeployment");
};

}  // namespace

Result<Json> ThroughGoTypes(const kube::Resource& resource, Json object, const Traits& traits) {
  static const GoTypes kOriginal(/*has_newer_fields=*/false);
  static const GoTypes kExtended(/*has_newer_fields=*/true);
  ARCSIM_TRY(
      types::RoundTrip((traits.has_newer_fields ? kExtended : kOriginal).Of(resource), object));
  return object;
}

Status Validate(const kube::Resource& resource, const Json& object) {
  const bool templated = resource != names::kLegacyRunners;
  const Json& spec = templated ? At(object, "spec", "template", "spec") : At(object, "spec");
  int scopes = 0;
  for (const char* scope : {"enterprise", "organization", "repository"}) {
    if (!Text(spec, scope).empty()) ++scopes;
  }
  if (scopes == 1) return {};

  const std::string& name = Text(object, "metadata", "name");
  const std::string_view field = templated ? "spec.template.spec.repository" : "spec.repository";
  const std::string cause = fmt::format(
      "Invalid value: {}: {}", Quote(Text(spec, "repository")),
      scopes == 0 ? "Spec needs enterprise, organization or repository"
                  : "Spec cannot have many fields defined enterprise, organization and repository");
  Json details = {{"name", name}, {"group", resource.group}, {"kind", resource.kind}};
  details["causes"].push_back(
      {{"reason", "FieldValueInvalid"}, {"message", cause}, {"field", field}});
  return {422, std::string(kube::kInvalid),
          fmt::format("{}.{} {} is invalid: {}: {}", resource.kind, resource.group, Quote(name),
                      field, cause),
          std::move(details)};
}

actions::RunnerScope ScopeOf(const kube::Object& runner) {
  return {.enterprise = Text(runner.spec(), "enterprise"),
          .organization = Text(runner.spec(), "organization"),
          .repository = Text(runner.spec(), "repository")};
}

}  // namespace arcsim::legacy
