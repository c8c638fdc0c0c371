#include "fakes/schema/pod/defaults.h"

#include <re2/re2.h>

#include "core/base/text.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/claims.h"
#include "fakes/schema/pod/containers.h"
#include "fakes/schema/pod/resources.h"
#include "fakes/schema/pod/scheduling.h"
#include "fakes/schema/pod/security_context.h"
#include "fakes/schema/resource_lists.h"

namespace arcsim::schema {
namespace {

template <class Visit>
void ForEachContainer(Json& spec, const Visit& visit) {
  for (const std::string_view list : kContainerLists) {
    for (Json& container : FindItems(spec, list)) visit(container);
  }
}

// A reference that does not parse has no tag at all.
bool MeansLatest(std::string_view image) {
  const std::size_t at = image.find('@');
  std::string_view name = image.substr(0, at);
  if (name.ends_with(":latest")) {
    name.remove_suffix(std::string_view(":latest").size());
  } else if (at != std::string_view::npos || Contains(name.substr(name.rfind('/') + 1), ":")) {
    return false;
  }
  static const RE2 repository(R"(([-.A-Za-z0-9]+(:\d+)?/)?[a-z0-9]+(([./_]|__|-+)[a-z0-9]+)*)");
  return RE2::FullMatch(name, repository);
}

void DefaultHttpGet(Json* handler) {
  Json* get = FindMember(handler, "httpGet");
  SetDefault(get, "path", "/");
  SetDefault(get, "scheme", "HTTP");
}

void DefaultProbe(Json* probe) {
  if (probe == nullptr) return;
  SetDefault(probe, "timeoutSeconds", 1);
  SetDefault(probe, "periodSeconds", 10);
  SetDefault(probe, "successThreshold", 1);
  SetDefault(probe, "failureThreshold", 3);
  SetDefault(Find(*probe, "grpc"), "service", "");
  DefaultHttpGet(probe);
}

void DefaultContainer(Json& container) {
  if (!Has(container, "imagePullPolicy")) {
    SetDefault(&container, "imagePullPolicy",
               MeansLatest(Text(container, "image")) ? "Always" : "IfNotPresent");
  }
  SetDefault(&container, "terminationMessagePath", "/dev/termination-log");
  SetDefault(&container, "terminationMessagePolicy", "File");
  for (Json& port : FindItems(container, "ports")) SetDefault(&port, "protocol", "TCP");
  for (Json& variable : FindItems(container, "env")) {
    SetDefault(Find(variable, "valueFrom", "fieldRef"), "apiVersion", "v1");
  }
  RoundAmounts(Find(container, "resources"), {"limits", "requests"});
  for (const std::string_view probe : kProbes) {
    DefaultProbe(Find(container, probe));
  }
  DefaultHttpGet(Find(container, "lifecycle", "postStart"));
  DefaultHttpGet(Find(container, "lifecycle", "preStop"));
}

void DefaultDownwardFiles(Json& holder) {
  for (Json& file : FindItems(holder, "downwardAPI", "items")) {
    SetDefault(Find(file, "fieldRef"), "apiVersion", "v1");
  }
}

void DefaultVolumeSource(std::string_view kind, Json& source) {
  if (IsOneOf(kind, {"secret", "configMap", "downwardAPI", "projected"})) {
    SetDefault(&source, "defaultMode", 0644);
    for (Json& projection : FindItems(source, "sources")) {
      DefaultDownwardFiles(projection);
      SetDefault(Find(projection, "serviceAccountToken"), "expirationSeconds", 3600);
    }
  } else if (kind == "ephemeral") {
    DefaultClaimSpec(Find(source, "volumeClaimTemplate", "spec"));
  } else {
    static const Json constants = Json::parse(R"({
      "azureDisk": {"cachingMode": "ReadWrite", "fsType": "ext4", "kind": "Shared", "readOnly": false},
      "hostPath": {"type": ""},
      "iscsi": {"iscsiInterface": "default"},
      "rbd": {"keyring": "/etc/ceph/keyring", "pool": "rbd", "user": "admin"},
      "scaleIO": {"fsType": "xfs", "storageMode": "ThinProvisioned"}})");
    for (const auto& [key, value] : Entries(constants, kind)) SetDefault(&source, key, value);
  }
}

void DefaultVolume(Json& volume) {
  if (!volume.is_object()) return;
  if (volume.size() == (volume.contains("name") ? 1 : 0)) volume["emptyDir"] = Json::object();
  for (auto& [key, source] : volume.MutableEntries()) {
    if (source.is_object()) DefaultVolumeSource(key, source);
  }
  DefaultDownwardFiles(volume);
}

// The older field, serviceAccount, is an alias.
void SyncServiceAccount(Json& spec) {
  SetDefault(Has(spec, "serviceAccount") ? &spec : nullptr, "serviceAccountName",
             At(spec, "serviceAccount"));
  if (At(spec, "serviceAccount") != At(spec, "serviceAccountName")) {
    spec["serviceAccount"] = Text(spec, "serviceAccountName");
  }
}

void DefaultPodSpec(Json& spec) {
  SetDefault(&spec, "dnsPolicy", "ClusterFirst");
  SetDefault(&spec, "restartPolicy", "Always");
  SetDefault(&spec, "schedulerName", "default-scheduler");
  SetDefault(&spec, "terminationGracePeriodSeconds", 30);
  EnsureObject(spec, "securityContext");
  SyncServiceAccount(spec);
  for (Json& volume : FindItems(spec, "volumes")) DefaultVolume(volume);
  ForEachContainer(spec, DefaultContainer);
  RoundAmounts(&spec, {"overhead"});
  RoundAmounts(Find(spec, "resources"), {"limits", "requests"});
}

// A pod with limits of its own requests what its containers do, or else its limits.
void DefaultPodRequests(Json& spec) {
  if (!Has(spec, "resources", "limits")) return;
  Json& resources = spec["resources"];
  for (const auto& [name, amount] : PeakRequests(spec)) {
    if (!IsOneOf(name, {"cpu", "memory"})) continue;
    SetDefault(&EnsureObject(resources, "requests"), name, amount.ToString());
  }
  for (const auto& [name, amount] : Entries(resources, "limits")) {
    if (!IsOneOf(name, {"cpu", "memory"}) && !IsHugePages(name)) continue;
    SetDefault(&EnsureObject(resources, "requests"), name, amount);
  }
}

// Where podIP and podIPs disagree, podIP wins.
void SyncPodIps(Json* status) {
  if (status == nullptr) return;
  const Json::array_t& all = Items(*status, "podIPs");
  if (!all.empty()) SetDefault(status, "podIP", Text(all.front(), "ip"));
  const std::string& first = Text(*status, "podIP");
  if (!first.empty() && (all.empty() || Text(all.front(), "ip") != first)) {
    (*status)["podIPs"] = Json::array({Json{{"ip", first}}});
  }
}

void MergeLabelKeys(Json* term, const Json& labels) {
  Json* selector = FindMember(term, "labelSelector");
  if (selector == nullptr) return;
  for (const auto& [list, op] :
       {std::pair{"matchLabelKeys", "In"}, {"mismatchLabelKeys", "NotIn"}}) {
    for (const Json& key : Items(*term, list)) {
      if (!Has(labels, AsText(key))) continue;
      (*selector)["matchExpressions"].push_back(
          {{"key", key}, {"operator", op}, {"values", Json::array({At(labels, AsText(key))})}});
    }
  }
}

void MergeAllLabelKeys(Json& spec, const Json& labels) {
  for (const std::string_view kind : {"podAffinity", "podAntiAffinity"}) {
    for (Json& term : FindItems(spec, "affinity", kind, kRequiredTerms))
      MergeLabelKeys(&term, labels);
    for (Json& term : FindItems(spec, "affinity", kind, kPreferredTerms)) {
      MergeLabelKeys(Find(term, "podAffinityTerm"), labels);
    }
  }
  for (Json& constraint : FindItems(spec, "topologySpreadConstraints"))
    MergeLabelKeys(&constraint, labels);
}

void AdoptAppArmorAnnotations(Json& spec, const Json& annotations) {
  for (const auto& [key, value] : AsEntries(annotations)) {
    if (!key.starts_with(kAppArmorPrefix)) continue;
    const Json profile = AnnotatedProfile(AsText(value));
    if (profile.is_null() || profile == At(spec, "securityContext", "appArmorProfile")) continue;
    ForEachContainer(spec, [&](Json& container) {
      if (Text(container, "name") != key.substr(kAppArmorPrefix.size())) return;
      SetDefault(&EnsureObject(container, "securityContext"), "appArmorProfile", profile);
    });
  }
}

template <class Predicate>
void EraseItems(Json& holder, std::string_view key, Predicate unwanted) {
  Json* list = Find(holder, key);
  if (list == nullptr || !list->is_array()) return;
  std::erase_if(list->MutableItems(), unwanted);
  if (list->empty()) holder.erase(key);
}

void DropImageVolumes(Json& spec) {
  const auto is_image = [](const Json& volume) { return Has(volume, "image"); };
  if (std::ranges::none_of(Items(spec, "volumes"), is_image)) return;
  ForEachContainer(spec, [&](Json& container) {
    EraseItems(container, "volumeMounts", [&](const Json& mount) {
      return is_image(FindItem(At(spec, "volumes"), "name", Text(mount, "name")));
    });
  });
  EraseItems(spec, "volumes", is_image);
}

// Only a sidecar may have a restart policy of its own.
void DropRestartPolicies(Json& spec) {
  for (const std::string_view list : kContainerLists) {
    for (Json& container : FindItems(spec, list)) {
      Erase(&container, "restartPolicyRules");
      if (list != "initContainers" || !IsSidecar(container)) Erase(&container, "restartPolicy");
    }
  }
}

}  // namespace

void DefaultPod(Json& pod) {
  Json& spec = EnsureObject(pod, "spec");
  DefaultPodSpec(spec);
  SetDefault(&spec, "enableServiceLinks", true);
  if (Int(spec, "terminationGracePeriodSeconds") < 0) spec["terminationGracePeriodSeconds"] = 1;
  const bool host_network = Flag(spec, "hostNetwork");
  ForEachContainer(spec, [host_network](Json& container) {
    if (Json* resources = Find(container, "resources"))
      FillAmounts(*resources, "limits", "requests");
    if (!host_network) return;
    for (Json& port : FindItems(container, "ports")) {
      if (const std::int64_t number = Int(port, "containerPort"))
        SetDefault(&port, "hostPort", number);
    }
  });
  DefaultPodRequests(spec);
  DefaultPodStatus(pod);
}

void DefaultPodStatus(Json& pod) { SyncPodIps(Find(pod, "status")); }

void DefaultPodTemplate(Json& holder) {
  DefaultPodSpec(EnsureObject(EnsureObject(holder, "template"), "spec"));
}

void DropDisabledPodFields(Json* spec) {
  if (spec == nullptr) return;
  Erase(spec, "hostnameOverride");
  DropImageVolumes(*spec);
  DropRestartPolicies(*spec);
  for (Json& volume : FindItems(*spec, "volumes")) {
    for (Json& source : FindItems(volume, "projected", "sources")) {
      Erase(&source, "clusterTrustBundle");
      Erase(&source, "podCertificate");
    }
  }
  ForEachContainer(*spec, [](Json& container) {
    if (Has(container, "lifecycle", "stopSignal")) {
      container["lifecycle"].erase("stopSignal");
      if (container["lifecycle"].empty()) container.erase("lifecycle");
    }
    for (Json& variable : FindItems(container, "env"))
      Erase(Find(variable, "valueFrom"), "fileKeyRef");
  });
}

void PreparePod(Json& pod, const Json& old) {
  if (At(pod, "spec").IsSharedWith(At(old, "spec"))) return;
  Json& spec = EnsureObject(pod, "spec");
  SyncServiceAccount(spec);
  DropDisabledPodFields(&spec);
  if (!old.is_null()) return;
  MergeAllLabelKeys(spec, At(pod, "metadata", "labels"));
  AdoptAppArmorAnnotations(spec, At(pod, "metadata", "annotations"));
}

}  // namespace arcsim::schema
