#include "fakes/cluster/kubelet/pod_network.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/selector.h"
#include "core/net/url.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {
namespace {

// Pods get the hosts 2 to 251 of each subnet from 10.244.0.0/24 to 10.255.255.0/24.
constexpr std::uint32_t kHostsPerSubnet = 250;
constexpr std::uint32_t kSubnets = 12 * 256;

// The number of the pod's port that a port of a Service leads to, or 0.
std::int64_t TargetPort(const Json& service_port, const Pod& pod) {
  const Json& target = At(service_port, "targetPort");
  if (!target.is_string()) return AsInt(target) != 0 ? AsInt(target) : Int(service_port, "port");
  for (const Json& container : pod.containers()) {
    const Json& named = FindItem(At(container, "ports"), "name", AsText(target));
    if (!named.is_null()) return Int(named, "containerPort");
  }
  return 0;
}

}  // namespace

// A request being handled. The handler runs in a task of its own, so that either side can end
// first: the caller by hanging up, or the port by closing.
class PodNetwork::Port::Call {
 public:
  Call(Clock& clock, Port& port, Request request)
      : port_(&port),
        place_(port.calls_.insert(port.calls_.end(), this)),
        done_(clock),
        handler_(clock) {
    if (!port.frozen_) handler_.Spawn(Handle(*port.place_.endpoint.handler, std::move(request)));
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() {
    if (port_ != nullptr) port_->calls_.erase(place_);
  }

  Task<Result<Response>> Reply() {
    co_await done_.Wait();
    co_return std::move(reply_);
  }

  void Reset() {
    std::exchange(port_, nullptr)->calls_.erase(place_);
    handler_.CancelAll();
    done_.Set();
  }

 private:
  Task<> Handle(Transport& handler, Request request) {
    Result<Response> reply = co_await handler.Send(std::move(request));
    if (port_->frozen_) co_return;
    reply_ = std::move(reply);
    done_.Set();
  }

  Port* port_;
  std::list<Call*>::iterator place_;
  Result<Response> reply_ = Status::Error("read: connection reset by peer");
  Latch done_;
  TaskGroup handler_;
};

PodNetwork::Port::Port(PodNetwork& network, std::string ip, PodEndpoint place)
    : network_(&network), ip_(std::move(ip)), place_(std::move(place)) {
  place_.opened = ++network_->endpoint_changes_;
  network_->ports_.emplace(std::pair(ip_, place_.endpoint.port), this);
}

void PodNetwork::Port::Close() {
  if (network_ == nullptr) return;
  ++network_->endpoint_changes_;
  std::exchange(network_, nullptr)->ports_.erase({ip_, place_.endpoint.port});
  while (!calls_.empty()) calls_.front()->Reset();
}

void PodNetwork::Port::Freeze() { frozen_ = true; }

PodNetwork::PodNetwork(ControlPlane& plane)
    : clock_(plane.clock()),
      pods_(plane.caches().Of(kube::kPods)),
      services_(plane.caches().Of(kube::kServices)) {}

std::string PodNetwork::TakeAddress() {
  while (true) {
    const std::uint32_t number = addresses_given_++;
    const std::uint32_t subnet = number / kHostsPerSubnet % kSubnets;
    std::string ip =
        fmt::format("10.{}.{}.{}", 244 + subnet / 256, subnet % 256, 2 + number % kHostsPerSubnet);
    if (addresses_.insert(ip).second) return ip;
  }
}

Result<std::shared_ptr<PodNetwork::Port>> PodNetwork::Listen(const std::string& ip,
                                                             PodEndpoint place) {
  if (ports_.contains({ip, place.endpoint.port})) {
    return Status::Error(
        fmt::format("listen tcp :{}: bind: address already in use", place.endpoint.port));
  }
  return std::make_shared<Port>(*this, ip, std::move(place));
}

std::vector<PodEndpoint> PodNetwork::Endpoints() const {
  std::vector<PodEndpoint> endpoints;
  endpoints.reserve(ports_.size());
  for (const auto& [address, port] : ports_) endpoints.push_back(port->place_);
  return endpoints;
}

Task<Result<Response>> PodNetwork::Send(Request request) {
  const std::optional<Url> url = ParseUrl(request.origin);
  if (!url) co_return Status::Error("invalid URL " + Quote(request.origin));
  ARCSIM_CO_ASSIGN(Port* const port, Dial(url->hostname(), url->port()));
  Port::Call call(clock_, *port, std::move(request));
  co_return co_await call.Reply();
}

Result<PodNetwork::Port*> PodNetwork::Dial(const std::string& host, int port) const {
  if (const auto open = ports_.find({host, port}); open != ports_.end()) return open->second;
  const Strings labels = Split(host, '.');
  if (labels.size() >= 3 && labels[2] == "svc") return DialService({labels[1], labels[0]}, port);
  if (host.find_first_not_of("0123456789.") != std::string::npos) {
    return Status::Error(fmt::format("dial tcp: lookup {}: no such host", host));
  }
  return Status::Error(
      fmt::format("dial tcp {}:{}: connect: {}", host, port,
                  addresses_.contains(host) ? "connection refused" : "no route to host"));
}

Result<PodNetwork::Port*> PodNetwork::DialService(const kube::Key& key, int port) const {
  const std::optional<kube::Object> service = services_.Get(key);
  if (!service) return Status::Error(fmt::format("service {} not found", Quote(key.name)));
  const Json::array_t& offered = Items(service->spec(), "ports");
  const auto service_port =
      std::ranges::find(offered, port, [](const Json& entry) { return Int(entry, "port"); });
  if (service_port == offered.end()) {
    return Status::Error(
        fmt::format("no service port {} found for service {}", port, Quote(key.name)));
  }
  // Few pods have a port open, so searching the open ports is faster than searching the pods.
  const auto selector = kube::LabelSelector::FromLabels(At(service->spec(), "selector"));
  for (const auto& [address, open] : ports_) {
    if (selector.empty() || open->place_.pod.ns != key.ns) continue;
    const std::optional<kube::Object> found = pods_.Get(open->place_.pod);
    if (!found || !selector.Matches(found->labels())) continue;
    const Pod pod(*found);
    if (pod.IsActive() && pod.IsReady() && TargetPort(*service_port, pod) == address.second) {
      return open;
    }
  }
  return Status::Error(fmt::format("no endpoints available for service {}", Quote(key.name)));
}

}  // namespace arcsim::cluster
