#include "fakes/cluster/cluster.h"

#include "fakes/cluster/controllers/deployments.h"
#include "fakes/cluster/controllers/garbage_collector.h"
#include "fakes/cluster/controllers/namespaces.h"
#include "fakes/cluster/controllers/quotas.h"
#include "fakes/cluster/controllers/replica_sets.h"
#include "fakes/cluster/controllers/role_aggregation.h"
#include "fakes/cluster/kubelet/volumes.h"
#include "fakes/cluster/nodes.h"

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
  PodNetwork network{plane};
  KubeletDeps deps;
  std::optional<Nodes> nodes;
};

Cluster::Cluster(Surroundings surroundings, Random random, Options options)
    : parts_(std::make_unique<Parts>(surroundings, random, std::move(options))) {
  if (parts_->options.bare) return;
  Nodes& nodes = parts_->nodes.emplace(parts_->plane, parts_->deps);
  if (parts_->options.log_lines > 0) {
    parts_->api_server.SetLogSource(std::bind_front(&Nodes::ReadLog, &nodes));
  }
}

Cluster::~Cluster() { parts_->api_server.SetLogSource(nullptr); }

Transport& Cluster::services() { return parts_->network; }

std::vector<PodEndpoint> Cluster::Endpoints() const { return parts_->network.Endpoints(); }

bool Cluster::Strike(const kube::Key& pod, PodFault fault, int exit_code,
                     std::string_view container) {
  return parts_->nodes && parts_->nodes->Strike(pod, fault, exit_code, container);
}

void Cluster::SetRejectionRule(std::function<bool(const kube::Object& pod)> rejects) {
  parts_->deps.rejects = std::move(rejects);
}

void Cluster::SetPullFailureRule(std::function<bool(const std::string& image)> fails) {
  parts_->deps.fails_pull = std::move(fails);
}

}  // namespace arcsim::cluster
