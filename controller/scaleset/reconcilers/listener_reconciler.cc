#include "controller/scaleset/reconcilers/listener_reconciler.h"

#include "controller/names/hashes.h"
#include "controller/names/keys.h"
#include "controller/scaleset/objects/listener_objects.h"
#include "controller/scaleset/reconcilers/listener_operations.h"
#include "controller/scaleset/reconcilers/listener_pod_operations.h"

namespace arcsim::scaleset {
namespace {

Task<Step> FinalizeListener(Context& context, Listener& listener) {
  if (!listener.HasFinalizer(names::kListenerFinalizer)) co_return Next::Done();
  ARCSIM_CO_STEP(co_await DeleteListenerObjects(context, listener));
  co_return co_await RemoveFinalizer(context, listener);
}

// A pod that has ended is deleted. The next reconcile then creates another, with no backoff.
Task<Step> ReconcileListenerPod(Context& context, const Listener& listener,
                                const ListenerCredentials& credentials) {
  bool config_changed = false;
  if (context.traits.repairs_listener_config) {
    ARCSIM_CO_ASSIGN(config_changed, co_await RepairListenerConfig(context, listener, credentials));
  }
  const std::optional<kube::Object> found = context.Find(kube::kPods, listener.key());
  if (!found) co_return co_await StartListener(context, listener, credentials);

  const Pod pod(*found);
  const auto stop = [&](StopReason reason) { return StopListener(context, listener, pod, reason); };
  if (config_changed) co_return co_await stop(StopReason::kConfigChanged);
  if (context.traits.replaces_evicted_listener && pod.evicted()) {
    co_return co_await stop(StopReason::kEvicted);
  }
  const bool ended = context.traits.watches_listener_container
                         ? pod.ExitCodeOf(names::kListenerContainer).has_value()
                         : pod.phase() == names::kFailed;
  if (ended) co_return co_await stop(StopReason::kTerminated);
  ReportListenerState(context, listener, pod);
  co_return Next::Done();
}

}  // namespace

Task<Step> ReconcileListener(Context& context, Listener listener) {
  if (listener.IsBeingDeleted()) co_return co_await FinalizeListener(context, listener);
  if (!listener.HasFinalizer(names::kListenerFinalizer)) {
    co_return co_await AddFinalizer(context, listener);
  }
  ListenerCredentials credentials = actions::Credentials();
  ARCSIM_CO_STEP(co_await ReadListenerCredentials(context, listener, credentials));

  if (!context.Find(kube::kServiceAccounts, listener.key())) {
    co_return co_await CreateListenerAccount(context, listener);
  }
  const std::optional<kube::Object> role = context.Find(kube::kRoles, listener.role_key());
  if (!role) co_return ThenRequeue(co_await CreateListenerRole(context, listener));
  if (role->label(names::kRulesHashLabel) != names::ContentHash(ListenerRules(listener))) {
    co_return ThenRequeue(co_await UpdateListenerRole(context, listener, *role));
  }
  if (!context.Find(kube::kRoleBindings, listener.role_key())) {
    co_return ThenRequeue(co_await CreateListenerBinding(context, listener));
  }
  if (!listener.github().proxy().is_null()) {
    ARCSIM_CO_ASSIGN(const bool exists, co_await HasProxySecret(context, listener));
    if (!exists) co_return ThenRequeue(co_await CreateProxySecret(context, listener));
  }
  co_return co_await ReconcileListenerPod(context, listener, credentials);
}

}  // namespace arcsim::scaleset
