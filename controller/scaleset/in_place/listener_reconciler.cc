#include "controller/scaleset/in_place/listener_reconciler.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/in_place/drift.h"
#include "controller/scaleset/in_place/listener_operations.h"
#include "controller/scaleset/reconcilers/listener_operations.h"
#include "controller/scaleset/reconcilers/listener_pod_operations.h"

namespace arcsim::scaleset::in_place {
namespace {

Strings InputVersions(Context& context, const Listener& listener, const kube::Object& config) {
  Strings versions{listener.resource_version(), config.resource_version()};
  for (const std::optional<kube::Object>& part :
       {context.Find(kube::kServiceAccounts, listener.key()),
        context.Find(kube::kRoles, listener.role_key()),
        context.Find(kube::kRoleBindings, listener.role_key())}) {
    if (part) versions.push_back(part->resource_version());
  }
  return versions;
}

}  // namespace

// A pod that has ended is deleted. The next reconcile then creates another, with no backoff.
Task<Step> ListenerReconciler::ReconcilePod(const Listener& listener, const kube::Object& config) {
  ARCSIM_CO_ASSIGN(Json wanted, WantedListenerPod(context_, listener, config));
  const Strings inputs = InputVersions(context_, listener, config);
  const std::optional<kube::Object> found = context_.Find(kube::kPods, listener.key());
  if (!found) {
    created_pods_.erase(listener.key());
    ARCSIM_CO_TRY(co_await CreateListenerPod(context_, listener, wanted));
    created_pods_[listener.key()] = {inputs, std::move(wanted)};
    co_return Next::Done();
  }
  if (const auto created = created_pods_.find(listener.key());
      created != created_pods_.end() && created->second.input_versions == inputs) {
    wanted = created->second.pod;
  }

  const Pod pod(*found);
  const auto stop = [&](StopReason reason) {
    return StopListener(context_, listener, pod, reason);
  };
  if (PodNeedsRecreation(pod, wanted)) co_return co_await stop(StopReason::kOutOfDate);
  if (pod.evicted()) co_return co_await stop(StopReason::kEvicted);
  if (pod.ExitCodeOf(names::kListenerContainer)) co_return co_await stop(StopReason::kTerminated);
  if (!pod.IsBeingDeleted())
    ARCSIM_CO_STEP(co_await SyncListenerPodMetadata(context_, pod, wanted));
  ReportListenerState(context_, listener, pod);
  co_return Next::Done();
}

Task<Step> ListenerReconciler::Reconcile(Listener listener) {
  const bool has_finalizer = listener.HasFinalizer(names::kListenerFinalizer);
  if (listener.IsBeingDeleted()) {
    created_pods_.erase(listener.key());
    if (!has_finalizer) co_return Next::Done();
    ARCSIM_CO_STEP(context_.LogIfFailed("Failed to cleanup resources after deletion",
                                        co_await ClearListener(context_, listener)));
    co_return co_await RemoveFinalizer(context_, listener);
  }
  if (!has_finalizer) co_return co_await AddFinalizer(context_, listener);
  const Result<kube::Object> scale_set =
      co_await context_.Get(names::kScaleSets, listener.scale_set());
  if (scale_set.Is(kube::kNotFound)) co_return co_await DeleteOrphanedListener(context_, listener);
  ARCSIM_CO_TRY(context_.LogIfFailed("Failed to find AutoscalingRunnerSet.", scale_set.status()));
  if (listener.stopped()) {
    co_return context_.LogIfFailed("Failed to clean up the resources of a stopped listener",
                                   co_await ClearListener(context_, listener));
  }

  ARCSIM_CO_STEP(co_await SyncListenerAccount(context_, listener));
  ARCSIM_CO_STEP(co_await SyncListenerRole(context_, listener));
  ARCSIM_CO_STEP(co_await SyncListenerBinding(context_, listener));
  if (!listener.github().proxy().is_null()) {
    ARCSIM_CO_TRY(co_await SyncListenerProxySecret(context_, listener));
  }
  ARCSIM_CO_ASSIGN(const kube::Object config,
                   co_await SyncListenerConfig(context_, listener, ScaleSet(*scale_set)));
  co_return co_await ReconcilePod(listener, config);
}

}  // namespace arcsim::scaleset::in_place
