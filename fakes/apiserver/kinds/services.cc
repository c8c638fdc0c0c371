#include <set>

#include <fmt/format.h>

#include "fakes/apiserver/kinds/strategy.h"

namespace arcsim::apiserver {
namespace {

// Cluster IPs come from 10.96.0.0/16, above the block that is left for fixed addresses.
constexpr int kFirstDynamicHost = 257;
constexpr int kLastHost = 65534;
constexpr int kFirstNodePort = 30000;
constexpr int kLastNodePort = 32767;

// The cluster IPs and node ports that other Services use.
struct Allocations {
  std::set<std::string> addresses;
  std::set<std::int64_t> node_ports;
};

Allocations AllocationsOfOtherServices(Backend& backend, const Json& service) {
  Allocations taken;
  for (const SharedJson& other : backend.store.TableOf(kube::kServices).In("")) {
    if (kube::Object(other).key() ==
        kube::Key{Text(service, "metadata", "namespace"), Text(service, "metadata", "name")}) {
      continue;
    }
    taken.addresses.insert(Text(*other, "spec", "clusterIP"));
    for (const Json& port : Items(*other, "spec", "ports"))
      taken.node_ports.insert(Int(port, "nodePort"));
  }
  return taken;
}

void AllocateAddress(const Allocations& taken, const Json& old_spec, Json& spec,
                     schema::FieldErrors& errors) {
  std::string address = Text(spec, "clusterIP");
  if (address.empty() && !Items(spec, "clusterIPs").empty()) {
    address = AsText(Items(spec, "clusterIPs").front());
  }
  if (address.empty()) address = Text(old_spec, "clusterIP");
  for (int host = kFirstDynamicHost; address.empty() && host <= kLastHost; ++host) {
    std::string candidate = fmt::format("10.96.{}.{}", host / 256, host % 256);
    if (!taken.addresses.contains(candidate)) address = std::move(candidate);
  }
  const bool headless = address == "None";
  if (!headless && taken.addresses.contains(address)) {
    errors.push_back(schema::FieldError::Invalid(
        "spec.clusterIPs", Strings{address},
        fmt::format("failed to allocate IP {}: provided IP is already allocated", address)));
  }
  spec["clusterIP"] = address;
  spec["clusterIPs"] = Strings{address};
  const bool every_family = headless && !Has(spec, "selector") && !Has(spec, "ipFamilyPolicy");
  spec.emplace("ipFamilyPolicy", every_family ? "RequireDualStack" : "SingleStack");
  spec.emplace("ipFamilies", every_family ? Strings{"IPv4", "IPv6"} : Strings{"IPv4"});
}

void AllocateNodePorts(Allocations taken, const Json& old_spec, Json& spec,
                       schema::FieldErrors& errors) {
  if (!Has(spec, "ports")) return;
  Json& ports = spec["ports"];
  for (std::size_t index = 0; index < ports.size(); ++index) {
    Json& port = ports[index];
    const Json& before = FindItem(At(old_spec, "ports"), "name", Text(port, "name"));
    if (!Has(port, "nodePort") && Has(before, "nodePort"))
      port["nodePort"] = At(before, "nodePort");
    const std::int64_t wanted = Int(port, "nodePort");
    const bool in_range = wanted >= kFirstNodePort && wanted <= kLastNodePort;
    if (wanted == 0 || (in_range && !taken.node_ports.contains(wanted))) continue;
    errors.push_back(schema::FieldError::Invalid(
        fmt::format("spec.ports[{}].nodePort", index), wanted,
        in_range
            ? "provided port is already allocated"
            : "provided port is not in the valid range. The range of valid ports is 30000-32767"));
  }
  for (const Json& port : ports) taken.node_ports.insert(Int(port, "nodePort"));
  int next = kLastNodePort;
  for (Json& port : ports) {
    if (Has(port, "nodePort")) continue;
    while (taken.node_ports.contains(next)) --next;
    port["nodePort"] = next--;
  }
}

bool NeedsNodePorts(const Json& spec) {
  return Text(spec, "type") == "NodePort" || (Text(spec, "type") == "LoadBalancer" &&
                                              At(spec, "allocateLoadBalancerNodePorts") != false);
}

}  // namespace

Status AllocateForService(Backend& backend, Json& service, const Json& old) {
  const Allocations taken = AllocationsOfOtherServices(backend, service);
  const Json& old_spec = At(old, "spec");
  Json& spec = service["spec"];
  schema::FieldErrors errors;
  if (Text(spec, "type") != "ExternalName") AllocateAddress(taken, old_spec, spec, errors);
  if (NeedsNodePorts(spec)) {
    AllocateNodePorts(taken, old_spec, spec, errors);
  } else if (NeedsNodePorts(old_spec) && Has(spec, "ports")) {
    for (Json& port : spec["ports"]) port.erase("nodePort");
    spec.erase("externalTrafficPolicy");
  }
  return schema::ToStatus(errors, "", "Service", Text(service, "metadata", "name"));
}

}  // namespace arcsim::apiserver
