// Installs what each ClusterServiceVersion describes, and retires one that another replaces.

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/client/informer.h"
#include "core/client/work_queue.h"
#include "core/kube/merge_patch.h"
#include "core/runtime/task_group.h"
#include "fakes/addons/programs.h"

namespace arcsim::addons {
namespace {

const kube::Resource kServiceVersions{"operators.coreos.com", "v1alpha1", "clusterserviceversions",
                                      "ClusterServiceVersion"};
constexpr std::string_view kOwnerLabel = "olm.owner";
constexpr std::string_view kSpecHashLabel = "olm.deployment-spec-hash";

class ServiceVersion : public kube::Object {
 public:
  explicit ServiceVersion(Object object) : Object(std::move(object)) {}

  const std::string& replaces() const { return Text(spec(), "replaces"); }
  const std::string& phase() const { return Text(status(), "phase"); }
  // "permissions", "clusterPermissions" or "deployments".
  const Json::array_t& Installs(std::string_view part) const {
    return Items(spec(), "install", "spec", part);
  }

  // For an object that it installs. One that is cluster-wide cannot be owned, only labelled.
  Json MetadataFor(const std::string& object_name, bool namespaced = true) const {
    Json result = {
        {"name", object_name},
        {"labels",
         {{"olm.managed", "true"}, {kOwnerLabel, name()}, {"olm.owner.namespace", ns()}}}};
    if (namespaced) {
      result["namespace"] = ns();
      result["ownerReferences"].push_back(WeakReference(*this));
    }
    return result;
  }
};

bool HasRolledOut(const kube::Object& deployment) {
  const Json& status = deployment.status();
  const std::int64_t wanted = Int(deployment.spec(), "replicas");
  return Int(status, "observedGeneration") == Int(deployment.metadata(), "generation") &&
         Int(status, "updatedReplicas") == wanted && Int(status, "replicas") == wanted &&
         Int(status, "availableReplicas") == wanted;
}

class Installer {
 public:
  Installer(Process& process, kube::Client& client)
      : client_(client),
        log_(process.log),
        versions_(client, process.random.Fork(), kServiceVersions, {.renews_watches = false}),
        deployments_(client, process.random.Fork(), kube::kDeployments,
                     {.selection = {.labels = std::string(kOwnerLabel)}, .renews_watches = false}),
        queue_(process.clock, {}),
        tasks_(process.clock) {
    versions_.OnChange([this](const kube::Change& change) {
      const ServiceVersion version(change.latest());
      queue_.Add(version.key());
      if (!version.replaces().empty()) queue_.Add({version.ns(), version.replaces()});
    });
    deployments_.OnChange([this](const kube::Change& change) {
      queue_.Add({change.latest().ns(), change.latest().label(kOwnerLabel)});
    });
    tasks_.Spawn(versions_.Run());
    tasks_.Spawn(deployments_.Run());
    tasks_.Spawn(queue_.Work(std::bind_front(&Installer::Reconcile, this)));
  }

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key) {
    co_await versions_.synced().Wait();
    const std::optional<kube::Object> found = versions_.Get(key);
    const Status synced =
        co_await (found ? Sync(ServiceVersion(*found)) : RemoveClusterPermissions(key));
    if (!synced.Ignoring(kube::kConflict).ok()) log_.Error("sync " + key.ToString(), synced);
    if (!synced.ok()) co_return synced;
    co_return kube::Next::Done();
  }

  Task<Status> Sync(ServiceVersion version) {
    if (version.IsBeingDeleted()) co_return Status();
    if (const std::optional<ServiceVersion> successor = SuccessorOf(version)) {
      if (successor->phase() != "Succeeded") co_return co_await SetPhase(version, "Replacing");
      co_return (co_await client_.Delete(kServiceVersions, version.key()))
          .Ignoring(kube::kNotFound);
    }
    for (const Json& grant : version.Installs("permissions")) {
      ARCSIM_CO_TRY(co_await Grant(version, grant, kube::kRoles, kube::kRoleBindings));
    }
    for (const Json& grant : version.Installs("clusterPermissions")) {
      ARCSIM_CO_TRY(
          co_await Grant(version, grant, kube::kClusterRoles, kube::kClusterRoleBindings));
    }
    bool rolled_out = true;
    for (const Json& wanted : version.Installs("deployments")) {
      const Json& pod = At(wanted, "spec", "template", "spec");
      ARCSIM_CO_TRY(co_await EnsureAccount(version, Text(pod, "serviceAccountName")));
      ARCSIM_CO_ASSIGN(const kube::Object deployment, co_await EnsureDeployment(version, wanted));
      rolled_out &= HasRolledOut(deployment);
    }
    co_return co_await SetPhase(version, rolled_out ? "Succeeded" : "Installing");
  }

  std::optional<ServiceVersion> SuccessorOf(const ServiceVersion& version) const {
    for (const auto& [key, object] : versions_.objects()) {
      ServiceVersion other(object);
      const bool is_neighbour = key.ns == version.ns() && key.name != version.name();
      if (is_neighbour && other.replaces() == version.name()) return other;
    }
    return std::nullopt;
  }

  Task<Status> SetPhase(const ServiceVersion& version, std::string phase) {
    if (version.phase() == phase) co_return Status();
    const Json patch = {{"status", {{"phase", phase}}}};
    co_return (co_await client_.PatchStatus(kServiceVersions, version.key(), patch)).status();
  }

  // An upgrade rewrites the ServiceAccount once, and carries over only its secrets and its owners.
  Task<Status> EnsureAccount(const ServiceVersion& version, const std::string& name) {
    if (name.empty() || name == "default") co_return Status();
    Json account = {{"metadata", version.MetadataFor(name)}};
    const Result<kube::Object> old =
        co_await client_.Get(kube::kServiceAccounts, {version.ns(), name});
    if (old.Is(kube::kNotFound)) {
      co_return (co_await client_.Create(kube::kServiceAccounts, std::move(account))).status();
    }
    ARCSIM_CO_TRY(old);
    const bool written =
        !FindItem(At(old->metadata(), "ownerReferences"), "uid", version.uid()).is_null();
    if (version.replaces().empty() || written) co_return Status();
    account["secrets"] = Items(old->json(), "secrets");
    for (const Json& owner : old->owners()) account["metadata"]["ownerReferences"].push_back(owner);
    co_return (co_await client_.Update(kube::kServiceAccounts, std::move(account))).status();
  }

  Task<Status> Grant(const ServiceVersion& version, const Json& grant, const kube::Resource& roles,
                     const kube::Resource& bindings) {
    const std::string& account = Text(grant, "serviceAccountName");
    ARCSIM_CO_TRY(co_await EnsureAccount(version, account));
    const std::string name =
        fmt::format("{}-{:08x}", version.name(), Fnv1a32(version.ns() + Dump(grant)));
    const Json metadata = version.MetadataFor(name, roles.namespaced);
    const Json subject = {
        {"kind", "ServiceAccount"}, {"name", account}, {"namespace", version.ns()}};
    ARCSIM_CO_TRY(
        co_await CreateIfAbsent(roles, {{"metadata", metadata}, {"rules", At(grant, "rules")}}));
    co_return co_await CreateIfAbsent(
        bindings, {{"metadata", metadata},
                   {"roleRef", {{"apiGroup", roles.group}, {"kind", roles.kind}, {"name", name}}},
                   {"subjects", Json::array({subject})}});
  }

  Task<Status> CreateIfAbsent(const kube::Resource& resource, Json object) {
    const kube::Key key{Text(object, "metadata", "namespace"), Text(object, "metadata", "name")};
    const Result<kube::Object> found = co_await client_.Get(resource, key);
    if (!found.Is(kube::kNotFound)) co_return found.status();
    co_return (co_await client_.Create(resource, std::move(object))).status();
  }

  Task<Result<kube::Object>> EnsureDeployment(const ServiceVersion& version, const Json& wanted) {
    const kube::Key key{version.ns(), Text(wanted, "name")};
    Json deployment = {{"metadata", version.MetadataFor(key.name)}};
    Json& labels = deployment["metadata"]["labels"];
    labels.update(Entries(wanted, "label"));
    const std::string hash = fmt::format("{:08x}", Fnv1a32(version.name() + Dump(wanted)));
    labels[kSpecHashLabel] = hash;
    // Naming the version in the template rolls the pods even if nothing else in it has changed.
    deployment["spec"] = At(wanted, "spec");
    kube::ApplyMergePatch(
        deployment["spec"],
        {{"template", {{"metadata", {{"annotations", {{kOwnerLabel, version.name()}}}}}}}});

    Result<kube::Object> old = co_await client_.Get(kube::kDeployments, key);
    if (old.Is(kube::kNotFound)) co_return co_await client_.Create(kube::kDeployments, deployment);
    if (!old.ok() || old->label(kSpecHashLabel) == hash) co_return old;
    co_return co_await client_.Update(kube::kDeployments, std::move(deployment));
  }

  Task<Status> RemoveClusterPermissions(kube::Key version) {
    const kube::Selection owned{.labels = fmt::format("{}={},olm.owner.namespace={}", kOwnerLabel,
                                                      version.name, version.ns)};
    for (const kube::Resource* resource : {&kube::kClusterRoleBindings, &kube::kClusterRoles}) {
      ARCSIM_CO_ASSIGN(const kube::ObjectList left, co_await client_.List(*resource, owned));
      for (const kube::Object& object : left.items) {
        ARCSIM_CO_TRY((co_await client_.Delete(*resource, object.key())).Ignoring(kube::kNotFound));
      }
    }
    co_return Status();
  }

  kube::Client& client_;
  Log log_;
  kube::Informer versions_;
  kube::Informer deployments_;
  kube::WorkQueue queue_;
  TaskGroup tasks_;
};

}  // namespace

Task<Status> RunOlm(Process& process, kube::Client& client) {
  Installer installer(process, client);
  co_await process.stop.Wait();
  co_return Status();
}

}  // namespace arcsim::addons
