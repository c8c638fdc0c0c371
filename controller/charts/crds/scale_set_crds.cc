#include "controller/charts/crds/scale_set_crds.h"

#include "controller/charts/crds/pod_schema.h"
#include "controller/charts/crds/schema.h"
#include "controller/charts/scale_set_values.h"
#include "controller/names/kinds.h"

namespace arcsim::charts {
namespace schema {
namespace {

Json Count() { return With(Integer(), "minimum", 0); }

Json ResourceMeta() { return Record({{"labels annotations", MapOf(String())}}); }

Json Proxy() {
  return Record({{"http https", Record({{"url credentialSecretRef", String()}})},
                 {"noProxy", ListOf(String())}});
}

Json Vault() {
  return Record(
      {{"type", String()},
       {"proxy", Proxy()},
       {"azureKeyVault", Record({{"url! tenantId! clientId! certificatePath!", String()}})}});
}

Json ListenerMetrics() {
  const Json metric = Record({{"labels!", ListOf(String())}});
  Json histogram = metric;
  Extend(histogram, {{"buckets", ListOf(Number())}});
  return Record({{"counters gauges", MapOf(metric)}, {"histograms", MapOf(histogram)}});
}

Json ListenerConfig() {
  return Record({{"scaler", Record({{"qps burst", With(Integer(), "minimum", 1)}})}});
}

constexpr Column kPhaseColumn = {"Phase", ".status.phase"};

void AddRunnerCounts(Json& status, std::vector<Column>& columns) {
  Extend(status,
         {{"pendingEphemeralRunners runningEphemeralRunners failedEphemeralRunners", Integer()}});
  columns.insert(columns.end(),
                 {{"Pending Runners", ".status.pendingEphemeralRunners", "integer"},
                  {"Running Runners", ".status.runningEphemeralRunners", "integer"},
                  {"Finished Runners", ".status.finishedEphemeralRunners", "integer"},
                  {"Deleting Runners", ".status.deletingEphemeralRunners", "integer"}});
}

class ScaleSetKinds {
 public:
  explicit ScaleSetKinds(const releases::ChartTraits& traits)
      : traits_(traits),
        api_{.v1_28 = true,
             .v1_32 = traits.crd_pods_1_32,
             .v1_34 = traits.crd_pods_1_34,
             .v1_35 = traits.crd_pods_1_35,
             .v1_37 = traits.crd_pods_1_37,
             .limits_eviction_responders = traits.crd_limits_eviction_responders},
        pod_(BuiltIn("core.v1.PodSpec", api_)) {}

  Kind Listener() const {
    Json spec = Connection();
    Extend(spec, {{"autoscalingRunnerSetName autoscalingRunnerSetNamespace", String()},
                  {"ephemeralRunnerSetName image", String()},
                  {"imagePullSecrets", ListOf(BuiltIn("core.v1.LocalObjectReference", api_))},
                  {"runnerScaleSetId", Integer()},
                  {"minRunners maxRunners", Count()},
                  {"template", PodTemplate()}});
    if (traits_.listener_metrics) Extend(spec, {{"metrics", ListenerMetrics()}});
    if (traits_.listener_config) Extend(spec, {{"listenerConfig", ListenerConfig()}});
    AddMetadata(spec,
                "configSecretMetadata serviceAccountMetadata roleMetadata roleBindingMetadata");
    std::vector<Column> columns = {
        {"GitHub Configure URL", ".spec.githubConfigUrl"},
        {"AutoscalingRunnerSet Namespace", ".spec.autoscalingRunnerSetNamespace"},
        {"AutoscalingRunnerSet Name", ".spec.autoscalingRunnerSetName"}};
    if (traits_.crd_listener_phase) {
      Extend(spec, {{"phase", OneOf({"Running", "Stopped"})}});
      columns.push_back({"Phase", ".spec.phase"});
    }
    return {.resource = names::kListeners,
            .spec = std::move(spec),
            .status = Record(),
            .columns = std::move(columns)};
  }

  Kind ScaleSet() const {
    Json spec = Connection();
    Extend(spec, {{"runnerGroup runnerScaleSetName", String()},
                  {"minRunners maxRunners", Count()},
                  {"listenerTemplate", PodTemplate()},
                  {"template", PodTemplate()}});
    DropListTypeOfResourceClaims(spec["properties"]["template"]);
    if (traits_.listener_metrics) Extend(spec, {{"listenerMetrics", ListenerMetrics()}});
    if (traits_.listener_config) Extend(spec, {{"listenerConfig", ListenerConfig()}});
    if (traits_.scale_set_labels) Extend(spec, {{"runnerScaleSetLabels", ListOf(String())}});
    for (const InternalMetadata& target : kInternalMetadata) AddMetadata(spec, target.field);

    Json status = Record({{traits_.crd_phases ? "phase" : "state", String()}});
    if (traits_.crd_revisions) Extend(status, {{"observedGeneration", Integer("int64")}});
    std::vector<Column> columns = {{"Minimum Runners", ".spec.minRunners", "integer"},
                                   {"Maximum Runners", ".spec.maxRunners", "integer"}};
    if (traits_.crd_runner_counts) {
      Extend(status, {{"currentRunners", Integer()}});
      columns.push_back({"Current Runners", ".status.currentRunners", "integer"});
    }
    columns.push_back(traits_.crd_phase_columns ? kPhaseColumn : Column{"State", ".status.state"});
    if (traits_.crd_runner_counts) AddRunnerCounts(status, columns);
    return {.resource = names::kScaleSets,
            .spec = std::move(spec),
            .status = std::move(status),
            .columns = std::move(columns)};
  }

  Kind Runner() const {
    Json status =
        Record({{"ready", Boolean()},
                {"phase reason message runnerName", String()},
                {"jobDisplayName jobRepositoryName jobWorkflowRef", String()},
                {"runnerId", Integer()},
                {"jobRequestId workflowRunId", Integer("int64")},
                {"failures", MapOf(traits_.crd_failure_times ? Timestamp() : Boolean())}});
    std::vector<Column> columns = {
        {"GitHub Config URL", ".spec.githubConfigUrl"},
        {"RunnerId", ".status.runnerId", "number"},
        {traits_.crd_phase_columns ? "Phase" : "Status", ".status.phase"},
        {"JobRepository", ".status.jobRepositoryName"},
        {"JobWorkflowRef", ".status.jobWorkflowRef"},
        {"WorkflowRunId", ".status.workflowRunId", "number"},
        {"JobDisplayName", ".status.jobDisplayName"}};
    if (traits_.crd_jit_config_in_status) Extend(status, {{"runnerJITConfig", String()}});
    if (traits_.crd_job_id) {
      Extend(status, {{"jobId", String()}});
      columns.push_back({"JobId", ".status.jobId"});
    }
    columns.push_back({"Message", ".status.message"});
    columns.push_back(kAgeColumn);
    return {.resource = names::kRunners,
            .spec = RunnerSpec(),
            .status = std::move(status),
            .columns = std::move(columns)};
  }

  Kind RunnerSet() const {
    Json spec = Record({{"replicas", Integer()},
                        {traits_.crd_requires_patch_id ? "patchID!" : "patchID", Integer()},
                        {"ephemeralRunnerSpec", RunnerSpec()}});
    AddMetadata(spec, "ephemeralRunnerMetadata");
    Json status = Record();
    std::vector<Column> columns = {{"DesiredReplicas", ".spec.replicas", "integer"}};
    if (traits_.crd_runner_counts) {
      Extend(status, {{"currentReplicas!", Integer()}});
      columns.push_back({"CurrentReplicas", ".status.currentReplicas", "integer"});
      AddRunnerCounts(status, columns);
    }
    if (traits_.crd_revisions) {
      Extend(spec, {{"actionableRevision", Integer("int64")}});
      Extend(status, {{"appliedActionableRevision", Integer("int64")},
                      {"finishedRunnerCleanupPatchID", Integer()}});
    }
    if (traits_.crd_phase_columns) columns.push_back(kPhaseColumn);
    if (traits_.crd_phases) Extend(status, {{"phase", String()}});
    return {.resource = names::kRunnerSets,
            .spec = std::move(spec),
            .status = std::move(status),
            .columns = std::move(columns)};
  }

 private:
  // The fields that say how to reach GitHub, which all four kinds have.
  Json Connection() const {
    Json source = Record({{"configMapKeyRef", BuiltIn("core.v1.ConfigMapKeySelector", api_)}});
    Json spec = Record({{"githubConfigUrl githubConfigSecret", String()},
                        {"githubServerTLS", Record({{"certificateFrom", std::move(source)}})},
                        {"proxy", Proxy()}});
    if (traits_.key_vault) Extend(spec, {{"vaultConfig", Vault()}});
    return spec;
  }

  Json PodTemplate() const { return Record({{"metadata", EmbeddedMetadata()}, {"spec", pod_}}); }

  Json RunnerSpec() const {
    Json spec = Connection();
    Extend(spec, {{"metadata", EmbeddedMetadata()},
                  {"spec", pod_},
                  {"proxySecretRef", String()},
                  {"runnerScaleSetId", Integer()}});
    for (const char* list : {"containers", "initContainers", "ephemeralContainers", "volumes"}) {
      DropListTypeOfResourceClaims(spec["properties"]["spec"]["properties"][list]);
    }
    if (traits_.crd_requires_runner_config) {
      spec["required"] = Strings{"githubConfigSecret", "githubConfigUrl", "runnerScaleSetId"};
    }
    AddMetadata(spec, "ephemeralRunnerConfigSecretMetadata");
    return spec;
  }

  void AddMetadata(Json& spec, std::string_view fields) const {
    if (traits_.internal_metadata) Extend(spec, {{fields, ResourceMeta()}});
  }

  const releases::ChartTraits& traits_;
  PodApi api_;
  Json pod_;
};

std::vector<SharedJson> DefineScaleSetKinds(const releases::ChartTraits& traits) {
  const ScaleSetKinds kinds(traits);
  return {Define(kinds.Listener()), Define(kinds.ScaleSet()), Define(kinds.Runner()),
          Define(kinds.RunnerSet())};
}

}  // namespace
}  // namespace schema

std::vector<SharedJson> ScaleSetCrds(const releases::ChartTraits& traits) {
  return schema::BuildOnce(traits, schema::DefineScaleSetKinds);
}

}  // namespace arcsim::charts
