#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "controller/releases/release.h"
#include "core/client/client.h"
#include "fakes/apiserver/api_server.h"
#include "fakes/cluster/cluster.h"
#include "fakes/github/runner.h"
#include "fakes/github/service.h"
#include "sim/history/state.h"
#include "sim/world/applier.h"
#include "sim/world/gateway.h"
#include "sim/world/pod_network.h"

namespace arcsim::sim {

struct WorldOptions {
  std::uint64_t seed = 1;
  Timings timings;
  apiserver::Options api_server;
  // Its timings are ignored. Its find_program, if set, is asked before the world's own programs.
  cluster::Options cluster;
  github::Parameters github;
  releases::Overrides traits;
  Strings addons;
  // If set, ARC's two charts come from this folder. See chart_folder.h.
  std::string charts;
  Egress egress;
  // Whether the images of known_images.h fail where the real ones would.
  bool knows_images = false;
  // Whether a job's container gets a workflow pod, or needs Docker.
  bool runs_job_containers = false;
  // Whether a value that a chart ignores is a finding, and not only a note.
  bool finds_ignored_values = false;
  // Whether to say so when a run depends on one of these, or on a limit, being off.
  bool notes_leniency = false;
};

// The fakes wired together: an API server, a cluster whose pods run ARC's programs, and GitHub. It
// runs only while its clock is stepped.
class World {
 public:
  // To see the very first objects, an observer must subscribe to `trace` before this.
  World(Clock& clock, Trace& trace, WorldOptions options);
  ~World();

  // Installs the add-ons, and ends once they and the cluster are ready.
  Task<Status> Start();

  // The servers as outsiders reach them: traced and open to faults, but with no modelled delay.
  KubeGateway& kube_gateway() { return kube_gateway_; }
  GitHubGateway& github_gateway() { return github_gateway_; }
  PodNetwork& pod_network() { return pod_network_; }

  // A client that acts as `user` by impersonation, or as cluster-admin if that is empty.
  kube::Client ClientAs(const std::string& user);
  kube::Client& admin() { return admin_; }
  Applier& applier() { return applier_; }

  Clock& clock() const { return clock_; }
  Trace& trace() { return trace_; }
  const State& state() const { return state_; }
  const WorldOptions& options() const { return options_; }
  apiserver::ApiServer& api_server() { return api_server_; }
  cluster::Cluster& cluster() { return cluster_; }
  github::Service& github() { return github_; }
  Random ForkRandom() { return random_.Fork(); }

 private:
  std::string ApiOrigin() const;
  cluster::Options ClusterOptions();
  std::optional<Program> FindProgram(const cluster::Launch& launch);
  github::RunnerHost RunnerHostFor(const cluster::Launch& launch);

  Clock& clock_;
  Trace& trace_;
  WorldOptions options_;
  Random random_;
  State state_;
  apiserver::ApiServer api_server_;
  github::Service github_;
  KubeGateway kube_gateway_;
  GitHubGateway github_gateway_;
  PodNetwork pod_network_;
  std::string admin_token_;
  kube::Client admin_;
  Applier applier_;
  cluster::Cluster cluster_;
};

}  // namespace arcsim::sim
