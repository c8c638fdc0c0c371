#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/kube/object.h"
#include "core/net/process.h"
#include "core/runtime/timings.h"
#include "core/runtime/trace.h"
#include "fakes/apiserver/api_server.h"

namespace arcsim::cluster {

// Nodes that are alike. The cluster keeps `min` of them, and adds more for pods that fit nowhere.
struct NodeGroup {
  std::string name;
  // Kubernetes quantities; empty for no limit.
  std::string cpu;
  std::string memory;
  std::optional<int> pods;
  StringMap labels;
  Json taints = Json::array();
  int min = 1;
  int max = 1;
};

// A container that is about to start, with its variables resolved.
struct Launch {
  std::string image;
  Strings command;
  Strings args;
  StringMap env;
  bool init = false;
};

struct Options {
  Timings timings;
  // None means one node with room for everything.
  std::vector<NodeGroup> nodes;
  // Leaves out nodes, the scheduler and the kubelet.
  bool bare = false;
  // Without a program, a container just runs until it is stopped, and an init container exits 0.
  std::function<std::optional<Program>(const Launch&)> find_program;
  // What pods are told of the API server.
  std::string api_host = "10.96.0.1";
  int api_port = 443;
  std::string api_ca;
  // How many lines of each container's output are kept for the log subresource.
  int log_lines = 0;
};

// What a cluster is connected to. All of it outlives the cluster.
struct Surroundings {
  Clock& clock;
  Trace& trace;
  // For tokens, the kinds served and the log source. Requests go through `control_plane`.
  apiserver::ApiServer& api_server;
  // The API server as the cluster's own components reach it: with no delay.
  Transport& control_plane;
  // What programs in pods reach. The kubelet sets Request::pod.
  Transport& pod_network;
};

enum class PodFault { kEvict, kCrash, kVanish, kHang, kLoseNode };

struct PodEndpoint {
  kube::Key pod;
  Endpoint endpoint;
};

// All of Kubernetes that is not the API server: its controllers, the scheduler and the nodes. It
// tells the trace of LogLine and Container. It is ready once the clock has settled.
class Cluster {
 public:
  Cluster(Surroundings surroundings, Random random, Options options);
  ~Cluster();

  // Reaches what programs serve, by a pod's IP or by NAME.NAMESPACE.svc.
  Transport& services();
  // The ports that programs have open now.
  std::vector<PodEndpoint> Endpoints() const;

  // Returns false, and does nothing, if the pod is not in a state that this fault can strike.
  // Not to be called by the program of that pod. A crash is of `container`, or else of the first.
  bool Strike(const kube::Key& pod, PodFault fault, int exit_code = 1,
              std::string_view container = {});
  // Asked once about each pod that arrives at a node; true makes the node refuse it.
  void SetRejectionRule(std::function<bool(const kube::Object& pod)> rejects);
  // Asked at each attempt to pull an image; true makes it fail.
  void SetPullFailureRule(std::function<bool(const std::string& image)> fails);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace arcsim::cluster
