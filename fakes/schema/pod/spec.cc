#include "fakes/schema/pod/spec.h"

#include <limits>

#include <re2/re2.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/addresses.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/pod/containers.h"
#include "fakes/schema/pod/resources.h"
#include "fakes/schema/pod/scheduling.h"
#include "fakes/schema/pod/security_context.h"

namespace arcsim::schema {
namespace {

constexpr std::int64_t kMaxInt32 = std::numeric_limits<std::int32_t>::max();

Strings CheckSearchDomain(std::string_view domain) {
  static const RE2 form(R"(_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?(\._?[a-z0-9]([-_a-z0-9]*[a-z0-9])?)*)");
  Strings problems;
  if (domain.size() > 253) problems.emplace_back("must be no more than 253 characters");
  if (!RE2::FullMatch(domain, form)) {
    problems.push_back(
        "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', "
        "'-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', "
        "regex used for validation is '" +
        form.pattern() + "')");
  }
  return problems;
}

void CheckSearches(Field searches) {
  if (searches.size() > 32) searches.Invalid("must not have more than 32 search paths");
  if (Join(ToStrings(searches.json()), " ").size() > 2048) {
    searches.Invalid(
        "must not have more than 2048 characters (including spaces) in the search list");
  }
  for (const Field search : searches.items()) {
    std::string_view domain = search.text();
    if (domain == ".") continue;
    if (domain.ends_with('.')) domain.remove_suffix(1);
    search.Check(CheckSearchDomain, domain);
  }
}

void CheckDnsConfig(Field config, bool required) {
  if (!config.present()) {
    if (required) config.Required("must provide `dnsConfig` when `dnsPolicy` is None");
    return;
  }
  const Field servers = config["nameservers"];
  if (required &&
      !servers.Require("must provide at least one DNS nameserver when `dnsPolicy` is None")) {
    return;
  }
  if (servers.size() > 3) servers.Invalid("must not have more than 3 nameservers");
  for (const Field server : servers.items()) server.Check(CheckIp);
  CheckSearches(config["searches"]);
  for (const Field option : config["options"].items()) {
    option.With(option["name"]).Require("must not be empty");
  }
}

void CheckHostNetworkPorts(Field spec) {
  if (!spec["hostNetwork"].is_true()) return;
  for (const Field container : spec["containers"].items()) {
    for (const Field port : container["ports"].items()) {
      if (const Field host = port["hostPort"];
          host.present() && host.json() != port["containerPort"].json()) {
        host.Invalid("must match `containerPort` when `hostNetwork` is true");
      }
    }
  }
}

void CheckGates(Field spec) {
  for (const Field gate : spec["readinessGates"].items()) {
    gate["conditionType"].Check(kube::CheckQualifiedName);
  }
  NameSet seen;
  for (const Field gate : spec["schedulingGates"].items()) {
    const Field name = gate.With(gate["name"]);
    name.Check(kube::CheckQualifiedName);
    name.CheckUnique(seen);
  }
}

void CheckHostAliases(Field aliases) {
  for (const Field alias : aliases.items()) {
    alias["ip"].Check(CheckIp);
    for (const Field name : alias["hostnames"].items()) name.Check(kube::CheckDnsSubdomain);
  }
}

}  // namespace

void CheckPodSpec(Field spec, std::string_view pod_name) {
  const PodVolumes volumes = CheckVolumes(spec["volumes"], pod_name);
  CheckResourceClaims(spec["resourceClaims"]);
  CheckContainers(spec, volumes);
  CheckPodResources(spec);
  CheckHostNetworkPorts(spec);
  spec["restartPolicy"].RequireOneOf({"Always", "OnFailure", "Never"});
  spec["dnsPolicy"].RequireOneOf({"ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"});
  CheckLabels(spec["nodeSelector"]);
  CheckPodSecurityContext(spec);
  CheckAffinity(spec["affinity"]);
  CheckDnsConfig(spec["dnsConfig"], spec["dnsPolicy"].text() == "None");
  CheckGates(spec);
  CheckTopologySpread(spec["topologySpreadConstraints"]);
  CheckHostSharing(spec);
  spec["serviceAccountName"].CheckIfPresent(kube::CheckDnsSubdomain);
  spec["nodeName"].CheckIfPresent(kube::CheckDnsSubdomain);
  if (const Field deadline = spec["activeDeadlineSeconds"]; deadline.present()) {
    deadline.CheckBetween(1, kMaxInt32);
  }
  spec["hostname"].CheckIfPresent(kube::CheckDnsLabel);
  spec["subdomain"].CheckIfPresent(kube::CheckDnsLabel);
  CheckTolerations(spec["tolerations"]);
  CheckHostAliases(spec["hostAliases"]);
  spec["priorityClassName"].CheckIfPresent(kube::CheckDnsSubdomain);
  spec["runtimeClassName"].CheckIfPresent(kube::CheckDnsSubdomain);
  if (const Field preemption = spec["preemptionPolicy"]; preemption.present()) {
    preemption.RequireOneOf({"PreemptLowerPriority", "Never"});
  }
  CheckOverhead(spec["overhead"]);
  CheckOperatingSystem(spec);
}

void CheckPodAnnotations(Field annotations, Field spec) {
  if (annotations.empty()) return;
  if (const Field mirror = annotations.Key(kMirrorAnnotation);
      mirror.present() && spec["nodeName"].empty()) {
    mirror.Invalid("must set spec.nodeName if mirror pod annotation is set");
  }
  if (const Field cost = annotations.Key("controller.kubernetes.io/pod-deletion-cost");
      cost.present()) {
    const std::optional<std::int64_t> number = ParseInt(cost.text());
    if (!number || std::to_string(*number) != cost.text() || *number > kMaxInt32 ||
        *number < -kMaxInt32 - 1) {
      cost.Invalid("must be a 32bit integer");
    }
  }
  CheckProfileAnnotations(annotations, spec);
}

void CheckPodTemplate(Field pod_template) {
  // The server leaves "metadata" out of these paths.
  const Field metadata = pod_template.With(pod_template["metadata"]);
  const Field spec = pod_template["spec"];
  CheckLabels(metadata["labels"]);
  CheckAnnotations(metadata["annotations"]);
  CheckPodAnnotations(metadata["annotations"], spec);
  CheckPodSpec(spec, "");
  spec["ephemeralContainers"].ForbidIfPresent("ephemeral containers not allowed in pod template");
}

}  // namespace arcsim::schema
