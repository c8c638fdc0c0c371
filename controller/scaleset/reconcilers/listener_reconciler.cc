#include "controller/scaleset/reconcilers/listener_reconciler.h"

#include <fmt/format.h>

#include "controller/names/hashes.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/panic.h"
#include "controller/scaleset/access/proxy_config.h"
#include "controller/scaleset/objects/listener_objects.h"
#include "controller/scaleset/objects/metadata.h"
#include "controller/scaleset/objects/runner_objects.h"
#include "controller/scaleset/reconcilers/listener_pod.h"

namespace arcsim::scaleset {
namespace {

constexpr Duration kListenerTeardownPoll = 1s;

struct ListenerPart {
  const kube::Resource& resource;
  kube::Key key;
  std::string_view noun;
};

// In the order in which they are deleted. A mirror Secret is left to the garbage collector.
std::vector<ListenerPart> PartsOf(const Listener& listener) {
  std::vector<ListenerPart> parts = {{kube::kPods, listener.key(), "pod"},
                                     {kube::kSecrets, listener.config_key(), "config secret"}};
  if (!listener.github().proxy().is_null()) {
    parts.push_back({kube::kSecrets, listener.proxy_key(), "proxy secret"});
  }
  parts.push_back({kube::kRoleBindings, listener.role_key(), "role binding"});
  parts.push_back({kube::kRoles, listener.role_key(), "role"});
  parts.push_back({kube::kServiceAccounts, listener.key(), "service account"});
  return parts;
}

// Goes on once a pass finds nothing left.
Task<Step> DeleteListenerParts(Context& context, const Listener& listener) {
  bool found_any = false;
  for (const ListenerPart& part : PartsOf(listener)) {
    const Result<kube::Object> object = co_await context.Get(part.resource, part.key);
    if (object.Is(kube::kNotFound)) {
      if (part.resource == kube::kPods) std::ignore = context.gauges.SetListener(listener, false);
      continue;
    }
    ARCSIM_CO_TRY(object.status().WithContext(fmt::format("failed to get listener {}", part.noun)));
    ARCSIM_CO_TRY((co_await context.DeleteOnce(part.resource, *object))
                      .WithContext(fmt::format("failed to delete listener {}", part.noun)));
    found_any = true;
    if (!context.traits.listener_teardown_in_one_pass) break;
  }
  if (!found_any) co_return kGoOn;
  context.log.Info("Waiting for resources to be deleted before removing finalizer");
  co_return context.traits.listener_teardown_in_one_pass ? Next::After(kListenerTeardownPoll)
                                                         : Next::Requeue();
}

Task<Step> FinalizeListener(Context& context, Listener& listener) {
  if (!listener.HasFinalizer(names::kListenerFinalizer)) co_return Next::Done();
  ARCSIM_CO_STEP(context.Logged("Failed to cleanup resources after deletion",
                                co_await DeleteListenerParts(context, listener)));
  const Status released =
      co_await context.RemoveFinalizer(names::kListeners, listener, names::kListenerFinalizer);
  co_return Then(context.Logged("Failed to remove finalizer", released.Ignoring(kube::kNotFound)));
}

Task<Step> CreateListenerPart(Context& context, const kube::Resource& resource, Json object,
                              std::string_view noun, Next next = Next::Requeue()) {
  const Result<kube::Object> created = co_await context.kube.Create(resource, std::move(object));
  co_return Then(
      context.Logged(fmt::format("Unable to create listener {}", noun), created.status()), next);
}

// Replaces `field` of an object, and the label that holds its hash, unless that label is current.
Task<Step> RefreshHashed(Context& context, const kube::Resource& resource,
                         const kube::Object& object, std::string_view field, const Json& wanted,
                         std::string_view hash_label) {
  const std::string hash = names::ContentHash(wanted);
  if (object.label(hash_label) == hash) co_return kGoOn;
  if (object.labels().is_null()) throw runtime::Panic::NilMap();
  Json updated = object.json();
  updated["metadata"]["labels"][hash_label] = hash;
  updated[field] = wanted;
  co_return Then((co_await context.kube.Update(resource, std::move(updated))).status(),
                 Next::Requeue());
}

// Goes on with `credentials` set to a copy that is up to date.
Task<Step> EnsureMirror(Context& context, const Listener& listener,
                        ListenerCredentials& credentials) {
  const kube::Key source{listener.scale_set().ns, listener.github().secret_name()};
  ARCSIM_CO_ASSIGN(const kube::Object original,
                   context.Logged("Failed to find GitHub config secret.",
                                  co_await context.Get(kube::kSecrets, source)));
  const Result<kube::Object> mirror = co_await context.Get(kube::kSecrets, listener.key());
  if (mirror.Is(kube::kNotFound)) {
    co_return co_await CreateListenerPart(
        context, kube::kSecrets, NewMirrorSecret(context.settings, listener, original), "secret");
  }
  ARCSIM_CO_TRY(context.Logged("Unable to get listener secret mirror", mirror));
  credentials = UncheckedCredentials(DecodeSecretData(*mirror));
  co_return context.Logged(
      "Unable to update listener mirror secret",
      co_await RefreshHashed(context, kube::kSecrets, *mirror, "data", At(original.json(), "data"),
                             names::kSecretHashLabel));
}

Task<Step> ReadListenerCredentials(Context& context, const Listener& listener,
                                   ListenerCredentials& credentials) {
  ARCSIM_CO_ASSIGN(kube::Object found,
                   context.Logged("Failed to find AutoscalingRunnerSet.",
                                  co_await context.Get(names::kScaleSets, listener.scale_set())));
  if (context.traits.mirrors_secret)
    co_return co_await EnsureMirror(context, listener, credentials);
  const ScaleSet scale_set(std::move(found));
  credentials = co_await context.github.CredentialsOf(scale_set.github());
  ARCSIM_CO_TRY(context.Logged("Failed to get app config for AutoscalingRunnerSet.", credentials));
  co_return kGoOn;
}

// The ServiceAccount, and the Role and binding that let it scale the runner set.
Task<Step> EnsureListenerAccess(Context& context, const Listener& listener) {
  const Settings& settings = context.settings;
  if (!context.manager.CacheOf(kube::kServiceAccounts).Find(listener.key())) {
    context.log.Info("Creating a service account for the listener pod");
    co_return co_await CreateListenerPart(context, kube::kServiceAccounts,
                                          NewListenerAccount(settings, listener),
                                          "service accounts", Next::Done());
  }
  const auto role = context.manager.CacheOf(kube::kRoles).Find(listener.role_key());
  if (!role) {
    context.log.Info("Creating a role for the listener pod");
    co_return co_await CreateListenerPart(context, kube::kRoles,
                                          NewListenerRole(settings, listener), "role");
  }
  ARCSIM_CO_STEP(
      context.Logged("Unable to update listener role",
                     co_await RefreshHashed(context, kube::kRoles, *role, "rules",
                                            ListenerRules(listener), names::kRulesHashLabel)));
  if (context.manager.CacheOf(kube::kRoleBindings).Find(listener.role_key())) co_return kGoOn;
  context.log.Info("Creating a role binding for the service account and role");
  co_return co_await CreateListenerPart(context, kube::kRoleBindings,
                                        NewListenerBinding(settings, listener), "role binding");
}

Task<Step> EnsureListenerProxy(Context& context, const Listener& listener) {
  const Json& config = listener.github().proxy();
  if (config.is_null()) co_return kGoOn;
  const Result<kube::Object> secret = co_await context.Get(kube::kSecrets, listener.proxy_key());
  if (secret.ok()) co_return kGoOn;
  ARCSIM_CO_TRY(context.Logged("Unable to get listener proxy secret",
                               secret.status().Ignoring(kube::kNotFound)));
  const ProxyLoginReader logins =
      LoginsFromSecrets(context.kube, listener.scale_set().ns, "secret");
  ARCSIM_CO_ASSIGN(const actions::ProxySettings proxy,
                   (co_await ResolveProxy(config, logins))
                       .WithContext("failed to convert proxy config to secret data"));
  co_return co_await CreateListenerPart(
      context, kube::kSecrets,
      NewProxySecret(listener.proxy_key(), listener, listener.scale_set(), proxy), "secret");
}

}  // namespace

Task<Step> ReconcileListener(Context& context, Listener listener) {
  if (listener.IsBeingDeleted()) co_return co_await FinalizeListener(context, listener);
  if (!listener.HasFinalizer(names::kListenerFinalizer)) {
    co_return Then(context.Logged(
        "Failed to add finalizer",
        co_await context.AddFinalizer(names::kListeners, listener, names::kListenerFinalizer)));
  }
  ListenerCredentials credentials = actions::Credentials();
  ARCSIM_CO_STEP(co_await ReadListenerCredentials(context, listener, credentials));
  ARCSIM_CO_STEP(co_await EnsureListenerAccess(context, listener));
  ARCSIM_CO_STEP(co_await EnsureListenerProxy(context, listener));
  co_return co_await EnsureListenerPod(context, listener, credentials);
}

}  // namespace arcsim::scaleset
