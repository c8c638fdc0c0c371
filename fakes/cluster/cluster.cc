#include "fakes/cluster/cluster.h"

#include "fakes/cluster/controllers/deployments.h"
#include "fakes/cluster/controllers/disruption_budgets.h"
#include "fakes/cluster/controllers/garbage_collector.h"
#include "fakes/cluster/controllers/namespaces.h"
#include "fakes/cluster/controllers/quotas.h"
#include "fakes/cluster/controllers/replica_sets.h"
#include "fakes/cluster/controllers/role_aggregation.h"
#include "fakes/cluster/controllers/service_accounts.h"
#include "fakes/cluster/kubelet/volumes.h"
#include "fakes/cluster/nodes.h"
#include "fakes/cluster/storage/binder.h"
#include "fakes/cluster/storage/ephemeral_volumes.h"
#include "fakes/cluster/storage/protection.h"

namespace arcsim::cluster {

struct Cluster::Parts {
  Parts(const Surroundings& surroundings, Random random, Options chosen)
      : api_server(surroundings.api_server),
        options(std::move(chosen)),
        plane(surroundings, random),
        deps{.clock = surroundings.clock,
             .trace = surroundings.trace,
             .options = options,
             .outbound = surroundings.pod_network,
             .network = network,
             .secrets = plane.caches().Of(kube::kSecrets),
             .config_maps = plane.caches().Of(kube::kConfigMaps),
             .csi_drivers = plane.caches().Of(kCsiDrivers)} {}

  apiserver::ApiServer& api_server;
  Options options;
  ControlPlane plane;
  GarbageCollector collector{plane};
  NamespaceController namespaces{plane};
  DefaultAccountController accounts{plane};
  QuotaController quotas{plane};
  RoleAggregationController aggregation{plane};
  ReplicaSetController replica_sets{plane};
  DeploymentController deployments{plane};
  StorageProtectionController protection{plane};
  PodNetwork network{plane};
  KubeletDeps deps;
  std::optional<Nodes> nodes;
  std::optional<DisruptionBudgetController> budgets;
  std::optional<EphemeralVolumeController> ephemeral_volumes;
  std::optional<VolumeBinder> binder;
};

Cluster::Cluster(Surroundings surroundings, Random random, Options options)
    : parts_(std::make_unique<Parts>(surroundings, random, std::move(options))) {
  if (parts_->options.bare) return;
  Nodes& nodes = parts_->nodes.emplace(parts_->plane, parts_->deps);
  parts_->budgets.emplace(parts_->plane);
  if (parts_->options.binds_claims) {
    parts_->deps.attachments.emplace(parts_->plane.caches());
    parts_->ephemeral_volumes.emplace(parts_->plane);
    parts_->binder.emplace(parts_->plane, parts_->options);
  }
  if (parts_->options.log_lines > 0) {
    parts_->api_server.SetLogSource(std::bind_front(&Nodes::ReadLog, &nodes));
  }
}

Cluster::~Cluster() { parts_->api_server.SetLogSource(nullptr); }

Transport& Cluster::services() { return parts_->network; }

std::vector<PodEndpoint> Cluster::Endpoints() const { return parts_->network.Endpoints(); }

std::uint64_t Cluster::EndpointChanges() const { return parts_->network.endpoint_changes(); }

bool Cluster::Strike(const kube::Key& pod, PodFault fault, int exit_code,
                     std::string_view container) {
  return parts_->nodes && parts_->nodes->Strike(pod, fault, exit_code, container);
}

bool Cluster::ReclaimNodeOf(const kube::Key& pod, const Reclaim& reclaim) {
  return parts_->nodes && parts_->nodes->ReclaimNodeOf(pod, reclaim);
}

std::shared_ptr<Latch> Cluster::ContainerEnd(const kube::Key& pod, std::string_view container) {
  return parts_->nodes ? parts_->nodes->ContainerEnd(pod, container) : nullptr;
}

void Cluster::SetRejectionRule(std::function<bool(const kube::Object& pod)> rejects) {
  parts_->deps.rejects = std::move(rejects);
}

void Cluster::SetPullFailureRule(std::function<bool(const std::string& image)> fails) {
  parts_->deps.fails_pull = std::move(fails);
}

}  // namespace arcsim::cluster
