#include "sim/setup/stand_in_references.h"

#include <map>
#include <set>

#include <fmt/format.h>

#include "controller/names/programs.h"
#include "controller/scaleset/views/views.h"
#include "core/base/text.h"
#include "core/kube/storage.h"
#include "sim/setup/credentials.h"

namespace arcsim::setup {
namespace {

// Collects references, and makes an object for each whose target is missing.
class References {
 public:
  explicit References(const std::vector<kube::Object>& objects) {
    for (const kube::Object& object : objects) {
      // Other projects have kinds of the same names, as Talos has a ServiceAccount.
      const bool is_built_in =
          object.api_version() == "v1" || Contains(object.api_version(), "k8s.io/");
      if (!is_built_in) continue;
      const bool cluster_wide =
          IsOneOf(object.kind(), {"PriorityClass", "RuntimeClass", "StorageClass"});
      present_.insert({object.kind(), {cluster_wide ? "" : object.ns(), object.name()}});
      // Whether a mount ever makes these is part of what is being checked.
      for (const Json& synced : Items(object.spec(), "secretObjects")) {
        present_.insert({"Secret", {object.ns(), Text(synced, "secretName")}});
      }
    }
  }

  void FromScaleSet(const scaleset::ScaleSet& scale_set) {
    const std::string& ns = scale_set.ns();
    const scaleset::GitHubSpec github = scale_set.github();
    NeedKey("Secret", {ns, github.secret_name()}, "github_token");
    for (const char* scheme : {"http", "https"}) {
      const kube::Key secret{ns, Text(github.proxy(), scheme, "credentialSecretRef")};
      for (const char* key : {"username", "password"}) NeedKey("Secret", secret, key);
    }
    const Json& ca = At(github.tls(), "certificateFrom", "configMapKeyRef");
    if (!ca.is_null())
      NeedKey("ConfigMap", {ns, Text(ca, "name")}, Text(ca, "key"), StandInValueFor("ca.crt"));
  }

  void FromPodSpec(const std::string& ns, const Json& spec) {
    if (const std::string& account = Text(spec, "serviceAccountName"); account != "default") {
      Need("v1", "ServiceAccount", {ns, account});
    }
    const std::string& priority = Text(spec, "priorityClassName");
    if (!priority.starts_with("system-")) {
      if (Json* made = Need("scheduling.k8s.io/v1", "PriorityClass", {"", priority}))
        (*made)["value"] = 0;
    }
    if (Json* made = Need("node.k8s.io/v1", "RuntimeClass", {"", Text(spec, "runtimeClassName")})) {
      (*made)["handler"] = kStandIn;
    }
    for (const Json& container : Items(spec, "containers")) FromHookTemplate(ns, spec, container);
    for (const Json& volume : Items(spec, "volumes")) FromVolume(ns, volume);
    FromAnyPart(ns, spec);
  }

  void NeedStorageClass(const Json& claim_spec) {
    const bool is_default = !Has(claim_spec, "storageClassName");
    Json* made = Need("storage.k8s.io/v1", kube::kStorageClasses.kind,
                      {"", is_default ? "default" : Text(claim_spec, "storageClassName")});
    if (made == nullptr) return;
    (*made)["provisioner"] = kStandIn;
    (*made)["volumeBindingMode"] = "WaitForFirstConsumer";
    if (is_default) (*made)["metadata"]["annotations"][kube::kDefaultClassAnnotation] = "true";
  }

  void AddTo(Setup& setup) {
    for (auto& [id, object] : made_) {
      WarnOfNearSpelling(id, setup);
      setup.notes.push_back(StandInNote(id.first, id.second));
      setup.manifests.insert(setup.manifests.begin(), Share(std::move(object)));
    }
    if (mounts_secrets_store_) setup.world.addons = {"irsa", "secrets-store"};
  }

 private:
  using Id = std::pair<std::string, kube::Key>;

  // A stand-in would otherwise hide a misspelt reference to an object that the files do have.
  void WarnOfNearSpelling(const Id& missing, Setup& setup) const {
    Strings unused;
    for (const Id& id : present_) {
      if (id.first == missing.first && id.second.ns == missing.second.ns && !needed_.contains(id))
        unused.push_back(id.second.name);
    }
    const std::optional<std::string> near = NearestSpelling(missing.second.name, unused);
    if (!near) return;
    setup.warnings.push_back(
        {.message = fmt::format("{} {} is referred to and is not in the files; did you mean {}?",
                                missing.first, missing.second.ToString(), Quote(*near))});
  }

  // The hook fails a job unless the file is there and holds a map.
  void FromHookTemplate(const std::string& ns, const Json& spec, const Json& container) {
    const std::filesystem::path file = Text(
        FindItem(At(container, "env"), "name", "ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE"), "value");
    for (const Json& mount : Items(container, "volumeMounts")) {
      const std::string_view mounted = Trim(Text(mount, "mountPath"), "/");
      std::string name;
      if (mounted == Trim(file.parent_path().string(), "/")) name = file.filename();
      if (mounted == Trim(file.string(), "/")) name = Text(mount, "subPath");
      const Json& source =
          At(FindItem(At(spec, "volumes"), "name", Text(mount, "name")), "configMap");
      if (name.empty() || source.is_null()) continue;
      const Json& renamed = FindItem(At(source, "items"), "path", name);
      NeedKey("ConfigMap", {ns, Text(source, "name")}, Has(renamed) ? Text(renamed, "key") : name,
              "{}");
    }
  }

  // The stand-in class can make any volume, since nothing is known of the cluster's own.
  void FromVolume(const std::string& ns, const Json& volume) {
    Json claim_spec = At(volume, "ephemeral", "volumeClaimTemplate", "spec");
    const kube::Key named = {ns, Text(volume, "persistentVolumeClaim", "claimName")};
    if (Json* made = Need("v1", kube::kClaims.kind, named)) {
      claim_spec = {{"accessModes", Strings{"ReadWriteMany"}},
                    {"resources", {{"requests", {{"storage", "1Gi"}}}}}};
      (*made)["spec"] = claim_spec;
    }
    if (!claim_spec.is_null()) NeedStorageClass(claim_spec);
  }

  // Variables, volumes and projections refer to Secrets and ConfigMaps under these keys.
  void FromAnyPart(const std::string& ns, const Json& part) {
    static const StringMap kinds = {{"secretKeyRef", "Secret"},    {"secretRef", "Secret"},
                                    {"secret", "Secret"},          {"configMapKeyRef", "ConfigMap"},
                                    {"configMapRef", "ConfigMap"}, {"configMap", "ConfigMap"}};
    for (const Json& item : AsItems(part)) FromAnyPart(ns, item);
    for (const auto& [key, member] : AsEntries(part)) {
      if (key == "csi" && Text(member, "driver") == kSecretsStoreDriver)
        mounts_secrets_store_ = true;
      const std::string& kind = Lookup(kinds, key);
      if (kind.empty()) {
        FromAnyPart(ns, member);
        continue;
      }
      const kube::Key target{ns, Text(member, Has(member, "secretName") ? "secretName" : "name")};
      NeedKey(kind, target, Text(member, "key"));
      for (const Json& item : Items(member, "items")) NeedKey(kind, target, Text(item, "key"));
    }
  }

  // Null if there is no need for a stand-in.
  Json* Need(std::string_view api_version, const std::string& kind, const kube::Key& key) {
    needed_.insert({kind, key});
    if (key.name.empty() || present_.contains({kind, key})) return nullptr;
    const Json blank = {{"apiVersion", api_version},
                        {"kind", kind},
                        {"metadata", {{"name", key.name}, {"namespace", key.ns}}}};
    return &made_.try_emplace({kind, key}, blank).first->second;
  }

  void NeedKey(const std::string& kind, const kube::Key& key, const std::string& data_key,
               std::string_view value = "") {
    Json* made = Need("v1", kind, key);
    if (made == nullptr || data_key.empty()) return;
    (*made)[kind == "Secret" ? "stringData" : "data"].emplace(
        data_key, value.empty() ? StandInValueFor(data_key) : std::string(value));
  }

  std::set<Id> present_;
  std::set<Id> needed_;
  std::map<Id, Json> made_;
  bool mounts_secrets_store_ = false;
};

}  // namespace

std::string StandInNote(const std::string& kind, const kube::Key& key) {
  return fmt::format("{} {} is only referred to, so it gets a stand-in", kind, key.ToString());
}

std::vector<Json> AddStandInsForReferences(const std::vector<kube::Object>& objects, Setup& setup) {
  const auto controller = std::ranges::find_if(objects, names::IsControllerDeployment);
  if (controller == objects.end()) return {};
  const std::string& controller_ns = controller->ns();
  References references(objects);
  std::vector<Json> pod_specs;
  const auto add_pod = [&](const std::string& ns, const Json& spec) {
    references.FromPodSpec(ns, spec);
    pod_specs.push_back(spec);
  };
  for (const kube::Object& object : objects) {
    if (object.kind() == kube::kClaims.kind) references.NeedStorageClass(object.spec());
    if (!names::IsControllerDeployment(object) && !IsScaleSet(object)) continue;
    // This comes first since it knows what a ConfigMap must hold, where a volume only names it.
    if (IsScaleSet(object)) references.FromScaleSet(scaleset::ScaleSet(object));
    add_pod(object.ns(), At(object.spec(), "template", "spec"));
    add_pod(controller_ns, At(object.spec(), "listenerTemplate", "spec"));
  }
  references.AddTo(setup);
  return pod_specs;
}

}  // namespace arcsim::setup
