#include "controller/scaleset/reconcilers/listener_operations.h"

#include <fmt/format.h>

#include "controller/names/hashes.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/panic.h"
#include "controller/scaleset/access/proxy_config.h"
#include "controller/scaleset/objects/listener_objects.h"
#include "controller/scaleset/objects/metadata.h"
#include "controller/scaleset/objects/runner_objects.h"
#include "controller/scaleset/objects/secrets.h"

namespace arcsim::scaleset {
namespace {

constexpr Duration kListenerTeardownPoll = 1s;

Task<Step> DeleteListenerParts(Context& context, const Listener& listener) {
  bool found_any = false;
  for (const ListenerPart& part : PartsOf(listener, !listener.github().proxy().is_null())) {
    const Result<kube::Object> object = co_await context.Get(part.resource, part.key);
    if (object.Is(kube::kNotFound)) {
      if (part.resource == kube::kPods) std::ignore = context.gauges.SetListener(listener, false);
      continue;
    }
    ARCSIM_CO_TRY(object.status().WithContext(fmt::format("failed to get listener {}", part.noun)));
    ARCSIM_CO_TRY((co_await context.DeleteUnlessTerminating(part.resource, *object))
                      .WithContext(fmt::format("failed to delete listener {}", part.noun)));
    found_any = true;
    if (!context.traits.listener_teardown_in_one_pass) break;
  }
  if (!found_any) co_return Step::Continue();
  context.log.Info("Waiting for resources to be deleted before removing finalizer");
  co_return context.traits.listener_teardown_in_one_pass ? Next::After(kListenerTeardownPoll)
                                                         : Next::Requeue();
}

Task<Status> CreateListenerPart(Context& context, const kube::Resource& resource, Json object,
                                std::string_view noun) {
  const Status created = co_await context.Create(resource, std::move(object));
  co_return context.LogIfFailed(fmt::format("Unable to create listener {}", noun), created);
}

// Replaces `field` of an object, and the label that holds that field's hash.
Task<Status> UpdateHashedField(Context& context, const kube::Resource& resource,
                               const kube::Object& object, std::string_view field,
                               const Json& wanted, std::string_view hash_label) {
  if (object.labels().is_null()) throw runtime::Panic::NilMap();
  Json updated = object.json();
  updated["metadata"]["labels"][hash_label] = names::ContentHash(wanted);
  updated[field] = wanted;
  co_return (co_await context.kube.Update(resource, std::move(updated))).status();
}

// Continues if the mirror Secret was already up to date.
Task<Step> ReadMirrorSecret(Context& context, const Listener& listener,
                            ListenerCredentials& credentials) {
  const kube::Key source{listener.scale_set().ns, listener.github().secret_name()};
  ARCSIM_CO_ASSIGN(const kube::Object original,
                   context.LogIfFailed("Failed to find GitHub config secret.",
                                       co_await context.Get(kube::kSecrets, source)));
  const Result<kube::Object> mirror = co_await context.Get(kube::kSecrets, listener.key());
  if (mirror.Is(kube::kNotFound)) {
    co_return ThenRequeue(co_await CreateListenerPart(
        context, kube::kSecrets, NewMirrorSecret(context.settings, listener, original), "secret"));
  }
  ARCSIM_CO_TRY(context.LogIfFailed("Unable to get listener secret mirror", mirror));
  credentials = UncheckedCredentials(DecodeSecretData(*mirror));
  const Json& data = At(original.json(), "data");
  if (mirror->label(names::kSecretHashLabel) == names::ContentHash(data))
    co_return Step::Continue();
  const Status updated = co_await UpdateHashedField(context, kube::kSecrets, *mirror, "data", data,
                                                    names::kSecretHashLabel);
  co_return ThenRequeue(context.LogIfFailed("Unable to update listener mirror secret", updated));
}

}  // namespace

std::vector<ListenerPart> PartsOf(const Listener& listener, bool with_proxy_secret) {
  std::vector<ListenerPart> parts = {{kube::kPods, listener.key(), "pod"},
                                     {kube::kSecrets, listener.config_key(), "config secret"}};
  if (with_proxy_secret) {
    parts.push_back({kube::kSecrets, listener.proxy_key(), "proxy secret"});
  }
  parts.push_back({kube::kRoleBindings, listener.role_key(), "role binding"});
  parts.push_back({kube::kRoles, listener.role_key(), "role"});
  parts.push_back({kube::kServiceAccounts, listener.key(), "service account"});
  return parts;
}

Task<Status> AddFinalizer(Context& context, Listener& listener) {
  co_return context.LogIfFailed(
      "Failed to add finalizer",
      co_await context.AddFinalizer(names::kListeners, listener, names::kListenerFinalizer));
}

Task<Status> RemoveFinalizer(Context& context, Listener& listener) {
  co_return context.LogIfFailed(
      "Failed to remove finalizer",
      co_await context.RemoveLastFinalizer(names::kListeners, listener, names::kListenerFinalizer));
}

Task<Step> DeleteListenerObjects(Context& context, const Listener& listener) {
  co_return context.LogIfFailed("Failed to cleanup resources after deletion",
                                co_await DeleteListenerParts(context, listener));
}

Task<Step> ReadListenerCredentials(Context& context, const Listener& listener,
                                   ListenerCredentials& credentials) {
  ARCSIM_CO_ASSIGN(
      kube::Object found,
      context.LogIfFailed("Failed to find AutoscalingRunnerSet.",
                          co_await context.Get(names::kScaleSets, listener.scale_set())));
  if (context.traits.mirrors_secret)
    co_return co_await ReadMirrorSecret(context, listener, credentials);
  const ScaleSet scale_set(std::move(found));
  credentials = co_await context.github.CredentialsOf(scale_set.github());
  ARCSIM_CO_TRY(
      context.LogIfFailed("Failed to get app config for AutoscalingRunnerSet.", credentials));
  co_return Step::Continue();
}

Task<Status> CreateListenerAccount(Context& context, const Listener& listener) {
  context.log.Info("Creating a service account for the listener pod");
  co_return co_await CreateListenerPart(context, kube::kServiceAccounts,
                                        NewListenerAccount(context.settings, listener),
                                        "service accounts");
}

Task<Status> CreateListenerRole(Context& context, const Listener& listener) {
  context.log.Info("Creating a role for the listener pod");
  co_return co_await CreateListenerPart(context, kube::kRoles,
                                        NewListenerRole(context.settings, listener), "role");
}

Task<Status> UpdateListenerRole(Context& context, const Listener& listener,
                                const kube::Object& role) {
  co_return context.LogIfFailed(
      "Unable to update listener role",
      co_await UpdateHashedField(context, kube::kRoles, role, "rules", ListenerRules(listener),
                                 names::kRulesHashLabel));
}

Task<Status> CreateListenerBinding(Context& context, const Listener& listener) {
  context.log.Info("Creating a role binding for the service account and role");
  co_return co_await CreateListenerPart(
      context, kube::kRoleBindings, NewListenerBinding(context.settings, listener), "role binding");
}

Task<Result<bool>> HasProxySecret(Context& context, const Listener& listener) {
  const Result<kube::Object> secret = co_await context.Get(kube::kSecrets, listener.proxy_key());
  ARCSIM_CO_TRY(context.LogIfFailed("Unable to get listener proxy secret",
                                    secret.status().Ignoring(kube::kNotFound)));
  co_return secret.ok();
}

Task<Status> CreateProxySecret(Context& context, const Listener& listener) {
  const ProxyLoginReader logins =
      LoginsFromSecrets(context.kube, listener.scale_set().ns, "secret");
  ARCSIM_CO_ASSIGN(const actions::ProxySettings proxy,
                   (co_await ResolveProxy(listener.github().proxy(), logins))
                       .WithContext("failed to convert proxy config to secret data"));
  co_return co_await CreateListenerPart(
      context, kube::kSecrets,
      NewProxySecret(listener.proxy_key(), listener, listener.scale_set(), proxy), "secret");
}

}  // namespace arcsim::scaleset
