#include "controller/charts/crds/legacy_crds.h"

#include "controller/charts/crds/pod_schema.h"
#include "controller/charts/crds/schema.h"
#include "controller/names/kinds.h"

namespace arcsim::charts {
namespace schema {
namespace {

Json Nullable(Json type) { return With(std::move(type), "nullable", true); }

Json LegacyRunnerSpec(const LegacyCrdTraits& traits) {
  Json pod = BuiltIn("core.v1.PodSpec", {})["properties"];
  Json container = pod["containers"]["items"]["properties"];
  if (traits.prunes_containers) {
    for (const char* list : {"containers", "ephemeralContainers"}) {
      pod[list]["items"].erase("properties");
    }
  }

  Json spec = Record({{"enterprise organization", With(String(), "pattern", "^[^/]+$")},
                      {"repository", With(String(), "pattern", "^[^/]+/[^/]+$")},
                      {"group image imagePullPolicy workDir dockerRegistryMirror", String()},
                      {"labels", ListOf(String())},
                      {"ephemeral dockerEnabled dockerdWithinRunnerContainer", Boolean()},
                      {"dockerMTU", Integer("int64")},
                      {"volumeSizeLimit", pod["overhead"]["additionalProperties"]},
                      {"containers initContainers sidecarContainers", pod["containers"]},
                      {"env", container["env"]},
                      {"envFrom", container["envFrom"]},
                      {"resources dockerdContainerResources", container["resources"]},
                      {"volumeMounts dockerVolumeMounts", container["volumeMounts"]}});
  for (const char* name :
       {"affinity", "automountServiceAccountToken", "enableServiceLinks", "ephemeralContainers",
        "hostAliases", "imagePullSecrets", "nodeSelector", "runtimeClassName", "securityContext",
        "serviceAccountName", "terminationGracePeriodSeconds", "tolerations", "volumes"}) {
    Extend(spec, {{name, std::move(pod[name])}});
  }
  if (traits.has_short_names) {
    Extend(spec, {{"volumeStorageMedium", String()}, {"dnsConfig", ListOf(pod["dnsConfig"])}});
  }
  return spec;
}

Json LegacyRunnerStatus() {
  return Record({{"phase reason message", String()},
                 {"lastRegistrationCheckTime", Nullable(Timestamp())},
                 {"registration", Record({{"enterprise organization repository token!", String()},
                                          {"labels", ListOf(String())},
                                          {"expiresAt!", Timestamp()}})}});
}

std::vector<SharedJson> DefineLegacyKinds(const LegacyCrdTraits& traits) {
  const Json runner = LegacyRunnerSpec(traits);
  const Json replicated =
      Record({{"replicas", Nullable(Integer())},
              {"selector", Nullable(BuiltIn("meta.v1.LabelSelector", {}))},
              {"template!", Record({{"metadata", EmbeddedMetadata()}, {"spec", runner}})}});
  const Column desired = {"Desired", ".spec.replicas", "number"};
  const Column current = {"Current", ".status.replicas", "number"};
  return {
      Define({.resource = names::kLegacyDeployments,
              .short_name = traits.has_short_names ? "rdeploy" : "",
              .spec = replicated,
              .status = Record({{"replicas desiredReplicas updatedReplicas", Integer()},
                                {"availableReplicas readyReplicas", Integer()}}),
              .columns = {desired,
                          current,
                          {"Up-To-Date", ".status.updatedReplicas", "number"},
                          {"Available", ".status.availableReplicas", "number"},
                          kAgeColumn}}),
      Define({.resource = names::kLegacyReplicaSets,
              .short_name = traits.has_short_names ? "rrs" : "",
              .spec = replicated,
              .status = Record({{"replicas availableReplicas! readyReplicas!", Integer()}}),
              .columns =
                  {desired, current, {"Ready", ".status.readyReplicas", "number"}, kAgeColumn}}),
      Define({.resource = names::kLegacyRunners,
              .spec = runner,
              .status = LegacyRunnerStatus(),
              .columns = {{"Enterprise", ".spec.enterprise"},
                          {"Organization", ".spec.organization"},
                          {"Repository", ".spec.repository"},
                          {"Labels", ".spec.labels"},
                          {"Status", ".status.phase"},
                          kAgeColumn}})};
}

}  // namespace
}  // namespace schema

std::vector<SharedJson> LegacyCrds(const LegacyCrdTraits& traits) {
  return schema::BuildOnce(traits, schema::DefineLegacyKinds);
}

}  // namespace arcsim::charts
