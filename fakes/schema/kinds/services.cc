#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/schema/addresses.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/kinds.h"

namespace arcsim::schema {
namespace {

bool IsReachableFromOutside(const Json& spec) {
  const std::string& type = Text(spec, "type");
  return IsOneOf(type, {"NodePort", "LoadBalancer"}) ||
         (type == "ClusterIP" && Has(spec, "externalIPs"));
}

bool IsHeadless(Field spec) { return spec["clusterIP"].text() == "None"; }

void DefaultService(Json& service) {
  Json& spec = EnsureObject(service, "spec");
  SetDefault(&spec, "type", "ClusterIP");
  SetDefault(&spec, "sessionAffinity", "None");
  if (Text(spec, "sessionAffinity") == "None") spec.erase("sessionAffinityConfig");
  if (Text(spec, "sessionAffinity") == "ClientIP") {
    SetDefault(&EnsureObject(EnsureObject(spec, "sessionAffinityConfig"), "clientIP"),
               "timeoutSeconds", 10800);
  }
  for (Json& port : FindItems(spec, "ports")) {
    SetDefault(&port, "protocol", "TCP");
    if (Int(port, "targetPort") == 0 && Text(port, "targetPort").empty())
      port["targetPort"] = Int(port, "port");
  }
  const std::string& type = Text(spec, "type");
  if (IsReachableFromOutside(spec)) SetDefault(&spec, "externalTrafficPolicy", "Cluster");
  if (IsOneOf(type, {"ClusterIP", "NodePort", "LoadBalancer"}))
    SetDefault(&spec, "internalTrafficPolicy", "Cluster");
  if (type == "LoadBalancer") SetDefault(&spec, "allocateLoadBalancerNodePorts", true);
}

// When its type changes, a service sheds what only the old type needed, unless the update set it.
void PrepareService(Json& service, const Json& old) {
  Json& spec = EnsureObject(service, "spec");
  const Json& before = At(old, "spec");
  const std::string type = Text(spec, "type");
  if (old.is_null() || type == Text(before, "type")) return;
  const auto drop_unless_changed = [&](Choices keys) {
    for (const std::string_view key : keys) {
      if (At(spec, key) == At(before, key)) spec.erase(key);
    }
  };
  if (type == "ExternalName") {
    drop_unless_changed(
        {"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy"});
  }
  if (type != "LoadBalancer")
    drop_unless_changed(
        {"allocateLoadBalancerNodePorts", "healthCheckNodePort", "loadBalancerClass"});
  if (IsReachableFromOutside(spec)) return;
  drop_unless_changed({"externalTrafficPolicy"});
  for (Json& port : FindItems(spec, "ports")) {
    const auto has_same_node_port = [&port](const Json& earlier) {
      return At(earlier, "nodePort") == At(port, "nodePort");
    };
    if (std::ranges::any_of(Items(before, "ports"), has_same_node_port)) Erase(&port, "nodePort");
  }
}

// The first of clusterIPs, which a client may have given as clusterIP alone.
Field PrimaryIp(Field spec) { return spec["clusterIPs"].Item(0).With(spec["clusterIP"]); }

void CheckExternalName(Field spec) {
  constexpr std::string_view kDetail = "may not be set for ExternalName services";
  spec["clusterIPs"].With(spec["clusterIP"]).ForbidIfPresent(kDetail);
  spec["ipFamilies"].ForbidIfPresent(kDetail);
  spec["ipFamilyPolicy"].ForbidIfPresent(kDetail);
  const Field name = spec["externalName"];
  std::string_view domain = name.text();
  if (domain.ends_with('.')) domain.remove_suffix(1);
  if (name.Require()) name.Check(kube::CheckDnsSubdomain, domain);
}

void CheckServicePorts(Field ports) {
  NameSet names;
  for (const Field port : ports.items()) {
    if (const Field name = port["name"]; !name.empty()) {
      name.Check(kube::CheckDnsLabel);
      name.CheckUnique(names);
    } else if (ports.size() > 1) {
      name.Required();
    }
    CheckPortNumber(port["port"]);
    CheckProtocol(port["protocol"]);
    CheckPortNumberOrName(port["targetPort"]);
    port["appProtocol"].CheckIfPresent(kube::CheckQualifiedName);
  }
}

void CheckPortsDiffer(Field spec) {
  std::set<std::pair<std::string_view, std::int64_t>> node_ports;
  std::set<std::pair<std::string_view, std::int64_t>> ports;
  for (const Field port : spec["ports"].items()) {
    const std::string& protocol = port["protocol"].text();
    const Field node_port = port["nodePort"];
    if (spec["type"].text() == "ClusterIP")
      node_port.ForbidIfPresent("may not be used when `type` is 'ClusterIP'");
    if (node_port.present() && !node_ports.emplace(protocol, node_port.integer()).second)
      node_port.Duplicate();
    if (!ports.emplace(protocol, port["port"].integer()).second) {
      const Json key = {{"protocol", protocol}, {"port", port["port"].json()}};
      port.With(key).Duplicate();
    }
  }
}

void CheckTrafficSettings(Field spec) {
  const Field ranges = spec["LoadBalancerSourceRanges"].With(spec["loadBalancerSourceRanges"]);
  if (spec["type"].text() != "LoadBalancer") {
    for (const Field field :
         {ranges, spec["allocateLoadBalancerNodePorts"], spec["loadBalancerClass"]}) {
      field.ForbidIfPresent("may only be used when `type` is 'LoadBalancer'");
    }
  }
  for (const Field range : ranges.items()) range.Check(CheckCidr, Trim(range.text()));
  if (const Field external = spec["externalTrafficPolicy"]; IsReachableFromOutside(spec.json())) {
    external.RequireOneOf({"Cluster", "Local"});
  } else if (external.present()) {
    external.Invalid("may only be set for externally-accessible services");
  }
  spec["internalTrafficPolicy"].CheckOneOfIfPresent({"Cluster", "Local"});
  spec["trafficDistribution"].CheckOneOfIfPresent(
      {"PreferClose", "PreferSameZone", "PreferSameNode"});
}

void CheckServiceAffinity(Field spec) {
  spec["sessionAffinity"].RequireOneOf({"ClientIP", "None"});
  const Field timeout = spec["sessionAffinityConfig"]["clientIP"]["timeoutSeconds"];
  if (timeout.present() && (timeout.integer() <= 0 || timeout.integer() > 86400)) {
    timeout.Invalid("must be greater than 0 and less than 86400");
  }
}

void CheckService(Field service, const Json& /*old*/) {
  const Field spec = service["spec"];
  const std::string& type = spec["type"].text();
  if (type == "ExternalName") {
    CheckExternalName(spec);
  } else if (!IsHeadless(spec)) {
    spec["ports"].Require();
    PrimaryIp(spec).CheckIfPresent(CheckIp);
  } else if (IsOneOf(type, {"NodePort", "LoadBalancer"})) {
    PrimaryIp(spec).Invalid(fmt::format("may not be set to 'None' for {} services", type));
  }
  CheckServicePorts(spec["ports"]);
  CheckLabels(spec["selector"]);
  CheckServiceAffinity(spec);
  for (const Field family : spec["ipFamilies"].items()) family.CheckOneOf({"IPv4", "IPv6"});
  spec["ipFamilyPolicy"].CheckOneOfIfPresent(
      {"PreferDualStack", "RequireDualStack", "SingleStack"});
  for (const Field address : spec["externalIPs"].items()) address.Check(CheckIp);
  spec["type"].RequireOneOf({"ClusterIP", "ExternalName", "LoadBalancer", "NodePort"});
  CheckPortsDiffer(spec);
  CheckTrafficSettings(spec);
}

void CheckServiceChange(Field service, const Json& old) {
  const Field ip = PrimaryIp(service["spec"]);
  if (ip.present() && Has(old, "spec", "clusterIP") && ip.json() != At(old, "spec", "clusterIP")) {
    ip.Invalid(Json::array({ip.json()}), "may not change once set");
  }
}

void WarnOfService(Field service, const Json& /*old*/) {
  const Field spec = service["spec"];
  Strings& warnings = service.report().warnings();
  if (IsHeadless(spec)) {
    for (const Field field : {spec["loadBalancerIP"], spec["externalIPs"]}) {
      if (field.present()) warnings.push_back(field.path() + " is ignored for headless services");
    }
    if (spec["sessionAffinity"].text() != "None") {
      warnings.emplace_back("spec.SessionAffinity is ignored for headless services");
    }
  }
  for (const Field address : spec["externalIPs"].items()) WarnOfUnusualIp(address);
  if (spec["type"].text() != "ExternalName" && spec["externalName"].present()) {
    warnings.emplace_back(R"(spec.externalName is ignored when spec.type is not "ExternalName")");
  }
}

void DefaultEndpoints(Json& endpoints) {
  for (Json& subset : FindItems(endpoints, "subsets")) {
    for (Json& port : FindItems(subset, "ports")) SetDefault(&port, "protocol", "TCP");
  }
}

void DefaultNetworkPolicy(Json& policy) {
  Json& spec = EnsureObject(policy, "spec");
  SetDefault(&spec, "policyTypes",
             Has(spec, "egress") ? Strings{"Ingress", "Egress"} : Strings{"Ingress"});
  for (const std::string_view direction : {"ingress", "egress"}) {
    for (Json& rule : FindItems(spec, direction)) {
      for (Json& port : FindItems(rule, "ports")) SetDefault(&port, "protocol", "TCP");
    }
  }
}

}  // namespace

std::vector<KindRules> ServiceKinds() {
  return {
      {.kind = "Service",
       .metadata = {.name = kube::CheckDns1035Label},
       .defaults = DefaultService,
       .prepare = PrepareService,
       .check = CheckService,
       .check_change = CheckServiceChange,
       .warn = WarnOfService},
      {.kind = "Endpoints", .defaults = DefaultEndpoints},
      {.group = "networking.k8s.io", .kind = "NetworkPolicy", .defaults = DefaultNetworkPolicy}};
}

}  // namespace arcsim::schema
