#include "controller/scaleset/in_place/listener_reconciler.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/in_place/drift.h"
#include "controller/scaleset/in_place/listener_operations.h"
#include "controller/scaleset/reconcilers/listener_operations.h"
#include "controller/scaleset/reconcilers/listener_pod_operations.h"

namespace arcsim::scaleset::in_place {
namespace {

// A pod that has ended is deleted. The next reconcile then creates another, with no backoff.
Task<Step> ReconcileListenerPod(Context& context, const Listener& listener,
                                const kube::Object& config) {
  ARCSIM_CO_ASSIGN(const Json wanted, WantedListenerPod(context, listener, config));
  const std::optional<kube::Object> found = context.Find(kube::kPods, listener.key());
  if (!found) co_return co_await CreateListenerPod(context, listener, wanted);

  const Pod pod(*found);
  const auto stop = [&](StopReason reason) { return StopListener(context, listener, pod, reason); };
  if (PodNeedsRecreation(pod, wanted)) co_return co_await stop(StopReason::kOutOfDate);
  if (pod.evicted()) co_return co_await stop(StopReason::kEvicted);
  if (pod.ExitCodeOf(names::kListenerContainer)) co_return co_await stop(StopReason::kTerminated);
  if (!pod.IsBeingDeleted()) ARCSIM_CO_STEP(co_await SyncListenerPodMetadata(context, pod, wanted));
  ReportListenerState(context, listener, pod);
  co_return Next::Done();
}

}  // namespace

Task<Step> ReconcileListener(Context& context, Listener listener) {
  const bool has_finalizer = listener.HasFinalizer(names::kListenerFinalizer);
  if (listener.IsBeingDeleted()) {
    if (!has_finalizer) co_return Next::Done();
    ARCSIM_CO_STEP(context.LogIfFailed("Failed to cleanup resources after deletion",
                                       co_await ClearListener(context, listener)));
    co_return co_await RemoveFinalizer(context, listener);
  }
  if (!has_finalizer) co_return co_await AddFinalizer(context, listener);
  const Result<kube::Object> scale_set =
      co_await context.Get(names::kScaleSets, listener.scale_set());
  if (scale_set.Is(kube::kNotFound)) co_return co_await DeleteOrphanedListener(context, listener);
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to find AutoscalingRunnerSet.", scale_set.status()));
  if (listener.stopped()) {
    co_return context.LogIfFailed("Failed to clean up the resources of a stopped listener",
                                  co_await ClearListener(context, listener));
  }

  ARCSIM_CO_STEP(co_await SyncListenerAccount(context, listener));
  ARCSIM_CO_STEP(co_await SyncListenerRole(context, listener));
  ARCSIM_CO_STEP(co_await SyncListenerBinding(context, listener));
  if (!listener.github().proxy().is_null()) {
    ARCSIM_CO_TRY(co_await SyncListenerProxySecret(context, listener));
  }
  ARCSIM_CO_ASSIGN(const kube::Object config,
                   co_await SyncListenerConfig(context, listener, ScaleSet(*scale_set)));
  co_return co_await ReconcileListenerPod(context, listener, config);
}

}  // namespace arcsim::scaleset::in_place
