#include "controller/charts/crds/pod_schema.h"

#include <algorithm>
#include <span>

#include "controller/charts/crds/schema.h"
#include "core/types/crd_schema.h"

namespace arcsim::charts::schema {
namespace {

constexpr std::string_view kListType = "x-kubernetes-list-type";
constexpr std::string_view kListKeys = "x-kubernetes-list-map-keys";

// A property, wherever it is found under one named `parent`. An empty parent stands for any.
struct Property {
  std::string_view parent;
  std::string_view name;
};

constexpr Property kNewIn128[] = {
    {"", "grpc"},
    {"", "resizePolicy"},
    {"", "hostProcess"},
    {"", "hostUsers"},
    {"", "os"},
    {"", "resourceClaims"},
    {"", "schedulingGates"},
    {"", "minDomains"},
    {"", "nodeAffinityPolicy"},
    {"", "nodeTaintsPolicy"},
    {"", "dataSourceRef"},
    {"resources", "claims"},
    {"containers", "restartPolicy"},
    {"initContainers", "restartPolicy"},
    {"ephemeralContainers", "restartPolicy"},
    {"topologySpreadConstraints", "matchLabelKeys"},
    {"status", "allocatedResources"},
    {"status", "allocatedResourceStatuses"},
};

constexpr Property kNewIn132[] = {
    {"", "mismatchLabelKeys"},
    {"podAffinityTerm", "matchLabelKeys"},
    {"requiredDuringSchedulingIgnoredDuringExecution", "matchLabelKeys"},
    {"", "sleep"},
    {"", "appArmorProfile"},
    {"", "recursiveReadOnly"},
    {"", "seLinuxChangePolicy"},
    {"", "supplementalGroupsPolicy"},
    {"", "volumeAttributesClassName"},
    {"", "clusterTrustBundle"},
    {"claims", "request"},
    {"volumes", "image"},
    {"core.v1.PodSpec", "resources"},
    {"status", "currentVolumeAttributesClassName"},
    {"status", "modifyVolumeStatus"},
};

constexpr Property kNewIn134[] = {
    {"", "fileKeyRef"},       {"", "stopSignal"},     {"", "restartPolicyRules"},
    {"", "hostnameOverride"}, {"", "podCertificate"},
};

// Most lists got their type only after 1.28.
constexpr Property kListsTypedIn128[] = {
    {"containers", "ports"},
    {"initContainers", "ports"},
    {"", "resizePolicy"},
    {"", "resourceClaims"},
    {"", "topologySpreadConstraints"},
    {"", "schedulingGates"},
    {"", "matchLabelKeys"},
    {"", "claims"},
};

// controller-gen makes these atomic, as it does the LocalObjectReference that each embeds.
constexpr Property kEmbedsReference[] = {
    {"envFrom", "configMapRef"},
    {"envFrom", "secretRef"},
    {"", "configMap"},
    {"sources", "secret"},
};

// The sources of files in a volume, whose owner Kubernetes 1.37 can set for all files or for one.
constexpr Property kHasDefaultUser[] = {
    {"volumes", "secret"},
    {"volumes", "configMap"},
    {"volumes", "downwardAPI"},
    {"volumes", "projected"},
};

constexpr Property kHasUser[] = {
    {"secret", "items"},
    {"configMap", "items"},
    {"downwardAPI", "items"},
    {"sources", "serviceAccountToken"},
    {"sources", "clusterTrustBundle"},
    {"sources", "podCertificate"},
};

bool IsAmong(const Property& property, std::span<const Property> properties) {
  return std::ranges::any_of(properties, [&](const Property& each) {
    return each.name == property.name && (each.parent.empty() || each.parent == property.parent);
  });
}

bool HasField(const PodApi& api, const Property& property) {
  return (api.v1_28 || !IsAmong(property, kNewIn128)) &&
         (api.v1_32 || !IsAmong(property, kNewIn132)) &&
         (api.v1_34 || !IsAmong(property, kNewIn134));
}

void DropListType(Json& list) {
  list.erase(kListType);
  list.erase(kListKeys);
}

Json ListKeyedByName(Json item) {
  return With(With(ListOf(std::move(item)), kListType, "map"), kListKeys, Strings{"name"});
}

// Kubernetes 1.35 is newer than the table of built-in types.
void AddFieldsOf135(Json& record, const Property& where) {
  if (where.name == "podCertificate") Extend(record, {{"userAnnotations", MapOf(String())}});
  if (where.name == "core.v1.PodSpec") {
    Extend(record, {{"workloadRef", Record({{"name! podGroup! podGroupReplicaKey", String()}})}});
  }
}

Json EvictionResponders(const PodApi& api) {
  Json responder = Record({{"name!", String()}, {"priority!", Integer("int32")}});
  Json list = ListKeyedByName(With(std::move(responder), "x-kubernetes-map-type", "atomic"));
  if (api.limits_eviction_responders) {
    list["maxItems"] = 10;
    Json& fields = list["items"]["properties"];
    fields["name"]["minLength"] = 1;
    fields["priority"]["minimum"] = 0;
    fields["priority"]["maximum"] = 100000;
  }
  return list;
}

// No release of ARC was built with 1.36, so its changes count as 1.37's.
void AddFieldsOf137(Json& record, const Property& where, const PodApi& api) {
  if (IsAmong(where, kHasDefaultUser)) Extend(record, {{"defaultUser", Integer("int64")}});
  if (IsAmong(where, kHasUser)) Extend(record, {{"user", Integer("int64")}});
  if (where.name == "emptyDir") Extend(record, {{"mode", Integer("int32")}});
  if (where.name == "grpc") Extend(record, {{"mode", String()}});
  if (where.name == "httpGet") Extend(record, {{"protocol", String()}});
  if (where.name == "volumeMounts") {
    Extend(record, {{"bindMountOptions", With(ListOf(String()), kListType, "set")}});
  }
  if (where.name == "core.v1.PodSpec") {
    record["properties"].erase("workloadRef");
    Extend(record, {{"schedulingGroup", Record({{"podGroupName", String()}})},
                    {"evictionResponders", EvictionResponders(api)}});
  }
}

// The fields that were moved or loosened, rather than added, after 1.28.
void RestoreFieldsOf128(Json& record, const Property& where) {
  if (where.name == "hostAliases") record.erase("required");
  if (where.name == "resourceClaims") {
    record =
        Record({{"name!", String()},
                {"source", Record({{"resourceClaimName resourceClaimTemplateName", String()}})}});
  }
  if (where.parent == "spec" && where.name == "resources") {
    Extend(record, {{"claims", ListKeyedByName(Record({{"name!", String()}}))}});
  }
}

void AdaptToPodApi(Json& type, const Property& where, const PodApi& api) {
  if (IsAmong(where, kEmbedsReference)) type["x-kubernetes-map-type"] = "atomic";
  // Their defaults are named constants, which controller-gen cannot read.
  if (where.parent == "azureDisk" && (where.name == "cachingMode" || where.name == "kind")) {
    type.erase("default");
  }
  if (!api.v1_32) {
    const bool ephemeral_ports = where.parent == "ephemeralContainers" && where.name == "ports";
    if (!IsAmong(where, kListsTypedIn128) && !(ephemeral_ports && api.v1_28)) DropListType(type);
    if (where.name != "protocol") type.erase("default");
  }

  Json& record = type.contains("items") ? type["items"] : type;
  if (!api.v1_28) record.erase("x-kubernetes-map-type");
  if (!record.contains("properties")) return;
  if (api.v1_35) AddFieldsOf135(record, where);
  if (api.v1_37) AddFieldsOf137(record, where, api);
  if (!api.v1_32) RestoreFieldsOf128(record, where);

  auto& properties = record["properties"].MutableEntries();
  properties.EraseIf([&](const auto& each) { return !HasField(api, {where.name, each.first}); });
  for (auto& [name, property] : properties) AdaptToPodApi(property, {where.name, name}, api);
}

}  // namespace

Json BuiltIn(std::string_view type, const PodApi& api) {
  Json schema = types::CrdSchema(types::Named(type));
  AdaptToPodApi(schema, {"", type}, api);
  return schema;
}

void DropListTypeOfResourceClaims(Json& schema) {
  Json& record = schema.contains("items") ? schema["items"] : schema;
  if (!record.contains("properties")) return;
  for (auto& [name, property] : record["properties"].MutableEntries()) {
    if (name == "claims") DropListType(property);
    DropListTypeOfResourceClaims(property);
  }
}

}  // namespace arcsim::charts::schema
