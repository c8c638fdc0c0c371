#include "core/base/text.h"
#include "core/kube/storage.h"
#include "fakes/apiserver/kinds/kind.h"

namespace arcsim::apiserver {
namespace {

constexpr bool kClusterWide = false;
constexpr unsigned kWorkload = kHasStatus | kHasGeneration | kInCategoryAll;
constexpr unsigned kWebhookTraits = kHasGeneration | kUpdateNeedsVersion | kInCategoryExtensions;

struct KindRow {
  kube::Resource resource;
  unsigned traits = 0;
  std::string_view short_names;
  std::vector<SelectableField> fields;
  std::vector<Subresource> subresources;
};

// `object` is what the version calls the object that an Event is about.
std::vector<SelectableField> EventFields(const std::string& object,
                                         std::vector<SelectableField> others) {
  for (const char* field :
       {".kind", ".namespace", ".name", ".uid", ".apiVersion", ".resourceVersion", ".fieldPath"}) {
    others.push_back({object + field, std::string("involvedObject") + field});
  }
  others.push_back({"reason"});
  others.push_back({"type"});
  return others;
}

KindRow PodRow() {
  return {kube::kPods,
          kWorkload | kDeleteGivesObject,
          "po",
          {{"spec.nodeName"},
           {"spec.host", "spec.nodeName"},
           {"spec.restartPolicy"},
           {"spec.schedulerName"},
           {"spec.serviceAccountName"},
           {"spec.hostNetwork", "", "false"},
           {"status.phase"},
           {"status.podIP"},
           {"status.podIPs"},
           {"status.nominatedNodeName"}},
          {{"binding", {"create"}, {"", "v1", "", "Binding"}},
           {"eviction", {"create"}, {"policy", "v1", "", "Eviction"}},
           {"log", {"get"}}}};
}

std::vector<KindRow> CoreRows() {
  return {
      {{"", "v1", "bindings", "Binding"}, kCreateOnly},
      {kube::kConfigMaps, 0, "cm"},
      {{"", "v1", "endpoints", "Endpoints"}, kCreatedByUpdate, "ep"},
      {kube::kEvents, kCreatedByUpdate, "ev",
       EventFields("involvedObject", {{"reportingComponent"},
                                      {"source", "source.component", "", "reportingComponent"}})},
      {kLimitRanges, kCreatedByUpdate, "limits"},
      {kube::kNamespaces,
       kHasStatus | kDeleteGivesObject,
       "ns",
       {{"status.phase"}},
       {{"finalize", {"update"}}}},
      {kube::kNodes, kHasStatus, "no", {{"spec.unschedulable", "", "false"}}},
      {kube::kClaims, kHasStatus | kDeleteGivesObject, "pvc"},
      {kube::kVolumes, kHasStatus | kDeleteGivesObject, "pv"},
      PodRow(),
      {{"", "v1", "podtemplates", "PodTemplate"}, kHasGeneration | kDeleteGivesObject},
      {{"", "v1", "replicationcontrollers", "ReplicationController"},
       kWorkload | kHasScale | kOrphansByDefault,
       "rc",
       {{"status.replicas"}}},
      {kube::kResourceQuotas, kHasStatus | kDeleteGivesObject, "quota"},
      {kube::kSecrets, 0, "", {{"type"}}},
      {kube::kServiceAccounts,
       kDeleteGivesObject,
       "sa",
       {},
       {{"token", {"create"}, {"authentication.k8s.io", "v1", "", "TokenRequest"}}}},
      {kube::kServices,
       kHasStatus | kCreatedByUpdate | kDeleteGivesObject | kInCategoryAll,
       "svc",
       {{"spec.clusterIP"}, {"spec.type"}}},
  };
}

std::vector<KindRow> GroupRows() {
  const std::string authentication = "authentication.k8s.io";
  const std::string authorization = "authorization.k8s.io";
  const std::string networking = "networking.k8s.io";
  const std::string storage = "storage.k8s.io";
  return {
      {{"apps", "v1", "controllerrevisions", "ControllerRevision"}},
      {{"apps", "v1", "daemonsets", "DaemonSet"}, kWorkload, "ds"},
      {kube::kDeployments, kWorkload | kHasScale, "deploy"},
      {kube::kReplicaSets, kWorkload | kHasScale, "rs"},
      {{"apps", "v1", "statefulsets", "StatefulSet"}, kWorkload | kHasScale, "sts"},
      {{"events.k8s.io", "v1", "events", "Event"},
       kCreatedByUpdate,
       "ev",
       EventFields("regarding", {{"reportingController", "reportingComponent"}})},
      {{authentication, "v1", "selfsubjectreviews", "SelfSubjectReview", kClusterWide},
       kCreateOnly},
      {{authentication, "v1", "tokenreviews", "TokenReview", kClusterWide}, kCreateOnly},
      {{authorization, "v1", "localsubjectaccessreviews", "LocalSubjectAccessReview"}, kCreateOnly},
      {{authorization, "v1", "selfsubjectaccessreviews", "SelfSubjectAccessReview", kClusterWide},
       kCreateOnly},
      {{authorization, "v1", "selfsubjectrulesreviews", "SelfSubjectRulesReview", kClusterWide},
       kCreateOnly},
      {{authorization, "v1", "subjectaccessreviews", "SubjectAccessReview", kClusterWide},
       kCreateOnly},
      {{"autoscaling", "v2", "horizontalpodautoscalers", "HorizontalPodAutoscaler"},
       kHasStatus | kInCategoryAll,
       "hpa"},
      {{"autoscaling", "v1", "horizontalpodautoscalers", "HorizontalPodAutoscaler"},
       kHasStatus | kInCategoryAll,
       "hpa"},
      {{"batch", "v1", "cronjobs", "CronJob"}, kWorkload, "cj"},
      {{"batch", "v1", "jobs", "Job"},
       kWorkload | kOrphansByDefault,
       "",
       {{"status.successful", "status.succeeded", "0"}}},
      {kSigningRequests,
       kHasStatus,
       "csr",
       {{"spec.signerName"}},
       {{"approval", {"get", "patch", "update"}}}},
      {{networking, "v1", "ingressclasses", "IngressClass", kClusterWide}, kHasGeneration},
      {{networking, "v1", "ingresses", "Ingress"}, kHasStatus | kHasGeneration, "ing"},
      {{networking, "v1", "networkpolicies", "NetworkPolicy"}, kHasGeneration, "netpol"},
      {kDisruptionBudgets, kHasStatus | kHasGeneration | kUpdateNeedsVersion, "pdb"},
      {kube::kClusterRoleBindings, kCreatedByUpdate},
      {kube::kClusterRoles, kCreatedByUpdate},
      {kube::kRoleBindings, kCreatedByUpdate},
      {kube::kRoles, kCreatedByUpdate},
      {{storage, "v1", "csidrivers", "CSIDriver", kClusterWide},
       kDeleteGivesObject | kUpdateNeedsVersion},
      {kube::kStorageClasses, kDeleteGivesObject, "sc"},
      {kMutatingWebhooks, kWebhookTraits},
      {kValidatingWebhooks, kWebhookTraits},
      {kube::kCustomResourceDefinitions, kWebhookTraits | kHasStatus, "crd,crds"},
      {kPriorityClasses, kHasGeneration, "pc"},
      {kube::kLeases, kCreatedByUpdate | kUpdateNeedsVersion},
      {kRuntimeClasses, kCreatedByUpdate | kUpdateNeedsVersion},
      {{"discovery.k8s.io", "v1", "endpointslices", "EndpointSlice"}, kHasGeneration},
  };
}

Kind KindOf(KindRow row) {
  Kind kind{.resource = row.resource,
            .name = Qualified(row.resource.plural, row.resource.group),
            .api_version = row.resource.api_version(),
            .singular = Lower(row.resource.kind),
            .list_kind = row.resource.kind + "List",
            .short_names = Split(row.short_names, ','),
            .traits = row.traits,
            .fields = std::move(row.fields),
            .subresources = std::move(row.subresources)};
  if (kind.Has(kInCategoryAll)) kind.categories.emplace_back("all");
  if (kind.Has(kInCategoryExtensions)) kind.categories.emplace_back("api-extensions");
  return kind;
}

}  // namespace

const std::vector<Kind>& BuiltinKinds() {
  static const std::vector<Kind> kKinds = [] {
    std::vector<Kind> kinds;
    for (KindRow& row : CoreRows()) kinds.push_back(KindOf(std::move(row)));
    for (KindRow& row : GroupRows()) kinds.push_back(KindOf(std::move(row)));
    return kinds;
  }();
  return kKinds;
}

}  // namespace arcsim::apiserver
