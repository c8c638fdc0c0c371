#include "fakes/schema/pod/warnings.h"

#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/pod/containers.h"
#include "fakes/schema/pod/scheduling.h"
#include "fakes/schema/pod/security_context.h"
#include "fakes/schema/resource_lists.h"

namespace arcsim::schema {
namespace {

using Notice = std::pair<std::string_view, std::string_view>;

constexpr auto kOldNodeLabels = std::to_array<Notice>({
    {"beta.kubernetes.io/arch", R"(deprecated since v1.14; use "kubernetes.io/arch" instead)"},
    {"beta.kubernetes.io/os", R"(deprecated since v1.14; use "kubernetes.io/os" instead)"},
    {"failure-domain.beta.kubernetes.io/region",
     R"(deprecated since v1.17; use "topology.kubernetes.io/region" instead)"},
    {"failure-domain.beta.kubernetes.io/zone",
     R"(deprecated since v1.17; use "topology.kubernetes.io/zone" instead)"},
    {"beta.kubernetes.io/instance-type",
     R"(deprecated since v1.17; use "node.kubernetes.io/instance-type" instead)"},
    {"app.kubernetes.io/created-by", "deprecated since v1.9"},
    {"node-role.kubernetes.io/master", R"(use "node-role.kubernetes.io/control-plane" instead)"},
});

constexpr auto kOldVolumeSources = std::to_array<Notice>({
    {"photonPersistentDisk", "deprecated in v1.11, non-functional in v1.16+"},
    {"gitRepo", "deprecated in v1.11, and disabled by default in v1.33+"},
    {"scaleIO", "deprecated in v1.16, non-functional in v1.22+"},
    {"flocker", "deprecated in v1.22, non-functional in v1.25+"},
    {"storageos", "deprecated in v1.22, non-functional in v1.25+"},
    {"quobyte", "deprecated in v1.22, non-functional in v1.25+"},
    {"glusterfs", "deprecated in v1.25, non-functional in v1.26+"},
    {"cephfs", "deprecated in v1.28, non-functional in v1.31+"},
    {"rbd", "deprecated in v1.28, non-functional in v1.31+"},
});

std::string_view NoticeFor(std::span<const Notice> notices, std::string_view name) {
  const auto found = std::ranges::find(notices, name, &Notice::first);
  return found == notices.end() ? "" : found->second;
}

void WarnOfNodeLabel(Field key) {
  const std::string_view notice = NoticeFor(kOldNodeLabels, key.text());
  if (!notice.empty()) key.Warn(fmt::format("{} is {}", key.text(), notice));
}

void WarnOfNodeTerm(Field term) {
  for (const Field requirement : term["matchExpressions"].items()) {
    WarnOfNodeLabel(requirement["key"]);
    for (const Field value : requirement["values"].items()) {
      for (const std::string& problem : kube::CheckLabelValue(value.text())) {
        value.Warn(fmt::format("{} is invalid, {}", value.text(), problem));
      }
    }
  }
}

void WarnOfNullSelector(Field term) {
  if (const Field selector = term["labelSelector"]; !selector.present()) {
    selector.Warn("a null labelSelector results in matching no pod");
  }
}

void WarnOfPlacement(Field spec) {
  for (const Field label : spec["nodeSelector"].entries()) {
    if (const auto notice = NoticeFor(kOldNodeLabels, label.name()); !notice.empty())
      label.Warn(notice);
  }
  for (const Field constraint : spec["topologySpreadConstraints"].items()) {
    WarnOfNodeLabel(constraint["topologyKey"]);
    WarnOfNullSelector(constraint);
  }
  const Field affinity = spec["affinity"];
  if (!affinity.present()) return;
  const Field to_nodes = affinity["nodeAffinity"];
  for (const Field term : to_nodes[kRequiredTerms]["nodeSelectorTerms"].items())
    WarnOfNodeTerm(term);
  for (const Field term : to_nodes[kPreferredTerms].items()) WarnOfNodeTerm(term["preference"]);
  for (const Field to_pods : {affinity["podAffinity"], affinity["podAntiAffinity"]}) {
    for (const Field term : to_pods[kRequiredTerms].items()) WarnOfNullSelector(term);
    for (const Field term : to_pods[kPreferredTerms].items())
      WarnOfNullSelector(term["podAffinityTerm"]);
  }
}

void WarnOfOldAnnotations(Field annotations) {
  for (const Field annotation : annotations.entries()) {
    const std::string_view key = annotation.name();
    if (key == "scheduler.alpha.kubernetes.io/critical-pod") {
      annotation.Warn(R"(non-functional in v1.16+; use the "priorityClassName" field instead)");
    } else if (key == kPodSeccomp || key.starts_with(kSeccompPrefix)) {
      annotation.Warn(R"(non-functional in v1.27+; use the "seccompProfile" field instead)");
    } else if (key.starts_with(kAppArmorPrefix)) {
      annotation.Warn(R"(deprecated since v1.30; use the "appArmorProfile" field instead)");
    }
  }
}

void WarnOfOverlappingFiles(Field volume, Field source, std::string_view description) {
  Strings earlier;
  for (const Field item : source["items"].items()) {
    const std::string& written = item["path"].text();
    const std::string path = written.substr(0, written.find_last_not_of('/') + 1);
    for (const std::string& other : earlier) {
      if (!(path + "/").starts_with(other + "/") && !other.starts_with(path + "/")) continue;
      volume.report().warnings().push_back(
          fmt::format("volume {} ({}): overlapping paths: {} with {}", Quote(volume["name"].text()),
                      description, Quote(path), Quote(other)));
    }
    earlier.push_back(path);
  }
}

void WarnOfVolume(Field volume) {
  for (const auto& [kind, value] : AsEntries(volume.json())) {
    const Field source = volume[kind];
    if (const auto notice = NoticeFor(kOldVolumeSources, kind); !notice.empty())
      source.Warn(notice);
    if (Items(value, "items").size() > 1) {
      std::string description = "DownwardAPI";
      if (kind == "secret") description = "Secret " + Quote(Text(value, "secretName"));
      if (kind == "configMap") description = "ConfigMap " + Quote(Text(value, "name"));
      WarnOfOverlappingFiles(volume, source, description);
    }
    if (std::ranges::any_of(Items(value, "sources"), &Json::empty)) {
      volume.report().warnings().push_back(fmt::format(
          "volume {} (Projected) has no sources provided", Quote(volume["name"].text())));
    }
  }
}

void WarnOfRepeats(Field list, std::string_view key) {
  NameSet seen;
  for (const Field item : list.items()) {
    if (const Field value = item[key]; !seen.insert(value.text()).second) {
      value.Warn(fmt::format("duplicate {} {}", key, Quote(value.text())));
    }
  }
}

void WarnOfContainer(Field container) {
  const Field resources = container["resources"];
  for (const std::string_view name : {"memory", "ephemeral-storage"}) {
    WarnOfFractionalBytes(resources["limits"].Key(name));
    WarnOfFractionalBytes(resources["requests"].Key(name));
  }
  NameSet seen;
  for (const Field variable : container["env"].items()) {
    const std::string& name = Text(variable.json(), "name");
    if (seen.insert(name).second) continue;
    // To build on the earlier value, as in PATH=$(PATH):/bin, is deliberate.
    const std::string reference = fmt::format("$({})", name);
    const std::string& value = variable["value"].text();
    if (value != reference && Contains(value, reference)) continue;
    variable.Warn(fmt::format(
        "hides previous definition of {}, which may be dropped when using apply", Quote(name)));
  }
}

void WarnOfPortClash(Field port, Field other) {
  const auto same = [&](std::string_view key) { return port[key].json() == other[key].json(); };
  if (!same("containerPort") || !same("protocol")) return;
  if (same("hostIP") && same("hostPort")) {
    port.Warn("duplicate port definition with " + other.path());
  } else if (!port["hostPort"].present() || !other["hostPort"].present()) {
    port.Warn("overlapping port definition with " + other.path());
  } else if (same("hostPort") && port["hostIP"].empty() != other["hostIP"].empty()) {
    port.Warn("dangerously ambiguous port definition with " + other.path());
  }
}

void WarnOfPorts(const std::vector<Field>& containers) {
  std::vector<Field> earlier;
  std::map<std::string_view, Field> named;
  for (const Field container : containers) {
    for (const Field port : container["ports"].items()) {
      const std::string& name = port["name"].text();
      if (port["hostIP"].present() && !port["hostPort"].present()) {
        port.Warn(fmt::format(
            "hostIP set without hostPort: {{Name:{} HostPort:0 ContainerPort:{} Protocol:{} "
            "HostIP:{}}}",
            name, port["containerPort"].integer(), port["protocol"].text(), port["hostIP"].text()));
      }
      for (const Field other : earlier) WarnOfPortClash(port, other);
      earlier.push_back(port);
      if (const auto [first, is_new] = named.emplace(name, port); !is_new && !name.empty()) {
        port.Warn(
            fmt::format("duplicate port name {0} with {1}, services and probes that select ports "
                        "by name will use {1}",
                        Quote(name), first->second.path()));
      }
    }
  }
}

}  // namespace

void WarnOfPod(Field pod) {
  const Field spec = pod["spec"];
  WarnOfPlacement(spec);
  WarnOfOldAnnotations(pod["metadata"]["annotations"]);
  for (const Field volume : spec["volumes"].items()) WarnOfVolume(volume);
  WarnOfRepeats(spec["hostAliases"], "ip");
  WarnOfRepeats(spec["imagePullSecrets"], "name");
  for (const Field secret : spec["imagePullSecrets"].items()) {
    if (secret["name"].empty()) secret["name"].Warn(R"(invalid empty name "")");
  }
  const std::vector<Field> containers = AllContainers(spec);
  for (const Field container : containers) WarnOfContainer(container);
  WarnOfPorts(containers);
  if (const Field grace = spec["terminationGracePeriodSeconds"]; grace.integer() < 0) {
    grace.Warn("must be >= 0; negative values are invalid and will be treated as 1");
  }
  for (const Field server : spec["dnsConfig"]["nameservers"].items()) WarnOfUnusualIp(server);
  for (const Field alias : spec["hostAliases"].items()) WarnOfUnusualIp(alias["ip"]);
}

void WarnOfHostname(Field object, std::string_view use) {
  const Field name = object["metadata"]["name"];
  const Strings problems = kube::CheckDnsLabel(name.text());
  if (problems.empty()) return;
  name.Warn(
      fmt::format("this is used in {}, which can result in surprising behavior; a DNS label is "
                  "recommended: [{}]",
                  use, Join(problems, " ")));
}

void WarnOfPodHolder(Field object, const Json& old) {
  if (old.is_null()) WarnOfHostname(object, "Pod names and hostnames");
  if (object["spec"].json() != At(old, "spec")) WarnOfPod(object["spec"]["template"]);
}

void WarnOfFractionalBytes(Field amount) {
  if (!amount.present() || !IsFractional(AmountOf(amount))) return;
  amount.Warn(
      fmt::format("fractional byte value {} is invalid, must be an integer", Quote(amount.text())));
}

}  // namespace arcsim::schema
