#pragma once

#include <cstdint>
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
  // Quantities of extended resources, such as nvidia.com/gpu. A node has none that is not here.
  StringMap resources;
  // If set, a node that has been underused for this long is drained and removed.
  std::optional<Duration> consolidate_after;
  // What one node costs for an hour, in any currency. It changes nothing in the cluster.
  std::optional<double> price;
};

// A container that is about to start, with its variables resolved.
struct Launch {
  std::string image;
  Strings command;
  Strings args;
  StringMap env;
  bool init = false;
  // The pod, and the name of the container in it.
  SharedJson pod;
  std::string container;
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
  // If this is false, claims are only stored, and a pod's volumes mount without them.
  bool binds_claims = false;
  bool has_default_storage_class = false;
  // The user that an image runs as, by name or number, or "" if that is not known.
  std::function<std::string(const std::string& image)> image_user;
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

enum class PodFault { kEvict, kCrash, kVanish, kHang, kLoseNode, kOutOfMemory };

// On a node from the notice of its reclaim on.
inline constexpr std::string_view kReclaimTaint = "arcsim.dev/reclaimed";

// A cloud's taking back of a spot machine.
struct Reclaim {
  Duration notice = 2min;
  // Whether a termination handler drains the node as the notice comes.
  bool drains = true;
};

struct PodEndpoint {
  kube::Key pod;
  Endpoint endpoint;
  // What EndpointChanges() was once it had opened, which tells it from any other.
  std::uint64_t opened = 0;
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
  // How many times a port has opened or closed.
  std::uint64_t EndpointChanges() const;

  // Returns false, and does nothing, if the pod is not in a state that this fault can strike.
  // Not to be called by the program of that pod. A crash is of `container`, or else of the first.
  bool Strike(const kube::Key& pod, PodFault fault, int exit_code = 1,
              std::string_view container = {});
  // Reclaims the pod's node. Returns false if there is none, or it is being reclaimed already.
  bool ReclaimNodeOf(const kube::Key& pod, const Reclaim& reclaim);
  // Gives what is set when a container ends, or null if that is not running.
  std::shared_ptr<Latch> ContainerEnd(const kube::Key& pod, std::string_view container);
  // Asked once about each pod that arrives at a node; true makes the node refuse it.
  void SetRejectionRule(std::function<bool(const kube::Object& pod)> rejects);
  // Asked at each attempt to pull an image; true makes it fail.
  void SetPullFailureRule(std::function<bool(const std::string& image)> fails);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace arcsim::cluster
