// A CSI driver that mounts the objects of a SecretProviderClass, and copies them into the Secrets
// that its secretObjects describe.

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "fakes/addons/programs.h"

namespace arcsim::addons {
namespace {

const kube::Resource kProviderClasses{"secrets-store.csi.x-k8s.io", "v1", "secretproviderclasses",
                                      "SecretProviderClass"};
// There is no vault behind the driver: an annotation of the class may give an object's content.
constexpr std::string_view kContentPrefix = "secrets-store.arcsim.dev/";

// The names of the files that the parameter `objects` asks for.
Result<Strings> ListedObjects(const kube::Object& provider_class) {
  Json objects;
  try {
    objects = ParseYamlValue(Text(provider_class.spec(), "parameters", "objects"));
  } catch (const InputError& error) {
    return Status::Error("Failed to load SecretProviderClass: " + error.cause());
  }
  Strings names;
  for (const Json& object : AsItems(objects)) {
    names.push_back(Text(object, Has(object, "objectAlias") ? "objectAlias" : "objectName"));
    for (const Json& part : Items(object, "jmesPath")) names.push_back(Text(part, "objectAlias"));
  }
  return names;
}

Result<StringMap> Fetch(const kube::Object& provider_class) {
  ARCSIM_ASSIGN(Strings names, ListedObjects(provider_class));
  for (const Json& secret : Items(provider_class.spec(), "secretObjects")) {
    for (const Json& entry : Items(secret, "data")) names.push_back(Text(entry, "objectName"));
  }
  StringMap files;
  for (const std::string& name : names) {
    const std::string& given = provider_class.annotation(fmt::format("{}{}", kContentPrefix, name));
    files[name] = given.empty() ? "stand-in-" + name : given;
  }
  return files;
}

// A synced Secret is owned by the owners of the pod that mounts it, or by the pod if it has none.
Json::array_t SecretOwners(const kube::Object& pod) {
  Json::array_t owners = pod.owners();
  for (Json& owner : owners) {
    owner.erase("controller");
    owner.erase("blockOwnerDeletion");
  }
  if (owners.empty()) owners.push_back(WeakReference(pod));
  return owners;
}

class SecretsDriver final : public Transport {
 public:
  SecretsDriver(kube::Client& client, Log log) : client_(client), log_(std::move(log)) {}

  Task<Result<Response>> Send(Request request) override {
    const Result<SharedJson> body = JsonBody(request);
    if (!body.ok()) co_return Response{.code = 400, .text = body.status().message()};
    const Result<StringMap> files = co_await Publish(At(**body, "volumeContext"));
    if (files.ok()) co_return Response{.body = Share({{"files", *files}})};
    log_.Error("failed to mount secrets store object content", files.status());
    co_return Response{.code = 500, .body = Share({{"message", files.status().message()}})};
  }

 private:
  Task<Result<StringMap>> Publish(const Json& context) {
    const kube::Key pod_key{Text(context, "csi.storage.k8s.io/pod.namespace"),
                            Text(context, "csi.storage.k8s.io/pod.name")};
    const kube::Key class_key{pod_key.ns, Text(context, "secretProviderClass")};
    if (class_key.name.empty()) co_return Status::Error("secretProviderClass is not set");
    ARCSIM_CO_ASSIGN(const kube::Object provider_class,
                     (co_await client_.Get(kProviderClasses, class_key))
                         .WithContext(fmt::format("failed to get secretproviderclass {}, error",
                                                  class_key.ToString())));
    ARCSIM_CO_ASSIGN(const kube::Object pod, co_await client_.Get(kube::kPods, pod_key));

    const Status signed_in = co_await SignIn(provider_class, pod);
    const Result<StringMap> files = signed_in.ok() ? Fetch(provider_class) : signed_in;
    ARCSIM_CO_TRY(files.status().WithContext(
        fmt::format("failed to mount secrets store objects for pod {}, err", pod_key.ToString())));
    for (const Json& wanted : Items(provider_class.spec(), "secretObjects")) {
      const Status synced = co_await Sync(wanted, *files, pod);
      if (!synced.ok()) log_.Error("failed to create Kubernetes secret", synced);
    }
    co_return files;
  }

  Task<Status> SignIn(const kube::Object& provider_class, const kube::Object& pod) {
    if (Text(provider_class.spec(), "provider") != "aws") co_return Status();
    const kube::Key key{pod.ns(), Text(pod.spec(), "serviceAccountName")};
    ARCSIM_CO_ASSIGN(const kube::Object account, co_await client_.Get(kube::kServiceAccounts, key));
    if (!account.annotation(kRoleAnnotation).empty()) co_return Status();
    co_return Status::Error(
        fmt::format("rpc error: code = Unknown desc = An IAM role must be associated with service "
                    "account {} (namespace: {})",
                    key.name, key.ns));
  }

  Task<Status> Sync(const Json& wanted, const StringMap& files, const kube::Object& pod) {
    const kube::Key key{pod.ns(), Text(wanted, "secretName")};
    Json secret = {{"metadata",
                    {{"name", key.name},
                     {"namespace", key.ns},
                     {"labels", Entries(wanted, "labels")},
                     {"annotations", Entries(wanted, "annotations")},
                     {"ownerReferences", SecretOwners(pod)}}},
                   {"type", Has(wanted, "type") ? Text(wanted, "type") : "Opaque"}};
    secret["metadata"]["labels"]["secrets-store.csi.k8s.io/managed"] = "true";
    for (const Json& entry : Items(wanted, "data")) {
      secret["data"][Text(entry, "key")] = EncodeBase64(Lookup(files, Text(entry, "objectName")));
    }
    const Result<kube::Object> created = co_await client_.Create(kube::kSecrets, std::move(secret));
    if (!created.Is(kube::kAlreadyExists)) co_return created.status();

    ARCSIM_CO_ASSIGN(const kube::Object existing, co_await client_.Get(kube::kSecrets, key));
    if (existing.label("secrets-store.csi.k8s.io/managed").empty()) co_return Status();
    const Json more_owners = {{"metadata", {{"ownerReferences", SecretOwners(pod)}}}};
    co_return (
        co_await client_.Patch(kube::kSecrets, key, more_owners, kube::PatchType::kStrategic))
        .status();
  }

  kube::Client& client_;
  Log log_;
};

}  // namespace

Task<Status> RunSecretsStore(Process& process, kube::Client& client) {
  SecretsDriver driver(client, process.log);
  co_return co_await ServeUntilStopped(process, driver);
}

}  // namespace arcsim::addons
