#include "controller/scaleset/in_place/listener_operations.h"

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/access/certificates.h"
#include "controller/scaleset/in_place/drift.h"
#include "controller/scaleset/objects/listener_objects.h"
#include "controller/scaleset/objects/metadata.h"
#include "controller/scaleset/reconcilers/listener_operations.h"

namespace arcsim::scaleset::in_place {
namespace {

constexpr Duration kHeldSecretPoll = 500ms;

// Patches in the labels and annotations of `wanted`, and its `field` if one is named.
Task<Step> SyncListenerPart(Context& context, const kube::Resource& resource, kube::Object& object,
                            Json wanted, std::string_view noun, std::string_view field = "") {
  Json updated = WithMergedMetadata(context.settings, object, wanted);
  if (!field.empty()) updated[field] = At(wanted, field);
  const Step patched = co_await PatchIfChanged(context, resource, object, std::move(updated));
  if (patched.continues()) co_return patched;
  context.log.Info(fmt::format("Updating listener {}", noun));
  co_return context.LogIfFailed(fmt::format("Failed to update listener {}", noun), patched);
}

Task<Result<Json>> WantedListenerConfig(Context& context, const Listener& listener,
                                        const ScaleSet& scale_set) {
  ARCSIM_CO_ASSIGN(const actions::Credentials credentials,
                   context.LogIfFailed("Failed to get app config for AutoscalingRunnerSet.",
                                       co_await context.github.CredentialsOf(scale_set.github())));
  ARCSIM_CO_ASSIGN(
      const std::string certificate,
      (co_await ReadListenerCertificate(context.kube, scale_set.ns(), listener.github().tls()))
          .WithContext("failed to build GitHub server TLS certificate value for listener config"));
  co_return NewListenerConfig(context.settings, listener, credentials, certificate)
      .WithContext("failed to build listener config secret");
}

}  // namespace

Task<Status> DeleteOrphanedListener(Context& context, const Listener& listener) {
  context.log.Info("AutoscalingRunnerSet is not found, deleting autoscaling listener");
  co_return context.LogIfFailed("failed to delete autoscaling listener",
                                co_await context.kube.Delete(names::kListeners, listener.key()));
}

// The other kinds are watched, so their deletion wakes the reconciler. A Secret is gone once it has
// been deleted, unless a finalizer holds it, and only that needs a timer.
Task<Step> ClearListener(Context& context, const Listener& listener) {
  bool awaits_event = false;
  bool awaits_secret = false;
  for (const ListenerPart& part : PartsOf(listener, /*with_proxy_secret=*/true)) {
    const Result<kube::Object> object = co_await context.Get(part.resource, part.key);
    ARCSIM_CO_TRY(object.status()
                      .Ignoring(kube::kNotFound)
                      .WithContext(fmt::format("failed to get listener {}", part.noun)));
    if (!object.ok() && part.resource == kube::kPods) {
      std::ignore = context.gauges.SetListener(listener, false);
    }
    if (!object.ok()) continue;
    ARCSIM_CO_TRY((co_await context.DeleteUnlessTerminating(part.resource, *object))
                      .Ignoring(kube::kNotFound)
                      .WithContext(fmt::format("failed to delete listener {}", part.noun)));
    if (part.resource != kube::kSecrets) {
      awaits_event = true;
    } else if (!AsItems(object->finalizers()).empty()) {
      awaits_secret = true;
    }
  }
  if (awaits_secret) co_return Next::After(kHeldSecretPoll);
  co_return awaits_event ? Step(Next::Done()) : Step::Continue();
}

Task<Step> SyncListenerAccount(Context& context, const Listener& listener) {
  std::optional<kube::Object> account = context.Find(kube::kServiceAccounts, listener.key());
  if (!account) co_return co_await CreateListenerAccount(context, listener);
  co_return co_await SyncListenerPart(context, kube::kServiceAccounts, *account,
                                      NewListenerAccount(context.settings, listener),
                                      "service account");
}

Task<Step> SyncListenerRole(Context& context, const Listener& listener) {
  std::optional<kube::Object> role = context.Find(kube::kRoles, listener.role_key());
  if (!role) co_return co_await CreateListenerRole(context, listener);
  co_return co_await SyncListenerPart(context, kube::kRoles, *role,
                                      NewListenerRole(context.settings, listener), "role", "rules");
}

Task<Step> SyncListenerBinding(Context& context, const Listener& listener) {
  std::optional<kube::Object> binding = context.Find(kube::kRoleBindings, listener.role_key());
  if (!binding) co_return co_await CreateListenerBinding(context, listener);
  co_return co_await SyncListenerPart(context, kube::kRoleBindings, *binding,
                                      NewListenerBinding(context.settings, listener),
                                      "role binding");
}

Task<Status> SyncListenerProxySecret(Context& context, const Listener& listener) {
  Result<kube::Object> secret = co_await context.Get(kube::kSecrets, listener.proxy_key());
  if (secret.Is(kube::kNotFound)) co_return co_await CreateProxySecret(context, listener);
  ARCSIM_CO_TRY(context.LogIfFailed("Unable to get listener proxy secret", secret.status()));
  Json wanted;
  wanted["metadata"]["labels"] = ScaleSetNameLabels(listener.scale_set());
  co_return (co_await SyncListenerPart(context, kube::kSecrets, *secret, std::move(wanted),
                                       "proxy secret"))
      .status();
}

Task<Result<kube::Object>> SyncListenerConfig(Context& context, const Listener& listener,
                                              const ScaleSet& scale_set) {
  Result<kube::Object> stored = co_await context.Get(kube::kSecrets, listener.config_key());
  ARCSIM_CO_TRY(context.LogIfFailed("Unable to get listener config secret",
                                    stored.status().Ignoring(kube::kNotFound)));
  ARCSIM_CO_ASSIGN(Json wanted, co_await WantedListenerConfig(context, listener, scale_set));
  if (!stored.ok()) {
    co_return (co_await context.kube.Create(kube::kSecrets, std::move(wanted)))
        .WithContext("failed to create listener config secret");
  }
  ARCSIM_CO_TRY((co_await SyncListenerPart(context, kube::kSecrets, *stored, std::move(wanted),
                                           "config secret", "data"))
                    .status()
                    .WithContext("failed to update listener config secret"));
  co_return stored;
}

Result<Json> WantedListenerPod(const Context& context, const Listener& listener,
                               const kube::Object& config) {
  ARCSIM_ASSIGN(Json pod, context.LogIfFailed("Failed to build listener pod",
                                              NewListenerPod(context.settings, listener)));
  pod["metadata"]["annotations"][names::kConfigVersionAnnotation] = config.resource_version();
  return pod;
}

Task<Status> CreateListenerPod(Context& context, const Listener& listener, Json& pod) {
  if (!context.gauges.SetListener(listener, false).ok()) co_return Status();
  context.log.Info("Creating listener pod");
  ARCSIM_CO_ASSIGN(const kube::Object created,
                   context.LogIfFailed("Unable to create listener pod",
                                       co_await context.kube.Create(kube::kPods, pod)));
  pod = created.json();
  co_return Status();
}

Task<Step> SyncListenerPodMetadata(Context& context, Pod pod, const Json& wanted) {
  co_return co_await SyncListenerPart(context, kube::kPods, pod, wanted, "pod");
}

}  // namespace arcsim::scaleset::in_place
