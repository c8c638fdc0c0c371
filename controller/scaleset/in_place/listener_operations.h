#pragma once

#include "controller/scaleset/reconcilers/context.h"

// What the AutoscalingListener reconciler does to update objects in place, with ARC's log lines.
namespace arcsim::scaleset::in_place {

Task<Status> DeleteOrphanedListener(Context& context, const Listener& listener);
// Deletes its pod, Secrets, RoleBinding, Role and ServiceAccount. Continues once they are gone.
Task<Step> ClearListener(Context& context, const Listener& listener);

// Each creates its object or patches it to be as wanted, and continues if it did neither. A
// RoleBinding's subjects are not compared.
Task<Step> SyncListenerAccount(Context& context, const Listener& listener);
Task<Step> SyncListenerRole(Context& context, const Listener& listener);
Task<Step> SyncListenerBinding(Context& context, const Listener& listener);

// The same for the Secrets, which are not watched, so the reconcile goes on either way. The data of
// the proxy Secret is never refreshed.
Task<Status> SyncListenerProxySecret(Context& context, const Listener& listener);
Task<Result<kube::Object>> SyncListenerConfig(Context& context, const Listener& listener,
                                              const ScaleSet& scale_set);

// The pod names its config Secret's resourceVersion, so that a change to the config replaces it.
Result<Json> WantedListenerPod(const Context& context, const Listener& listener,
                               const kube::Object& config);
// Replaces `pod` with the server's reply.
Task<Status> CreateListenerPod(Context& context, const Listener& listener, Json& pod);
// Continues if there was nothing to change.
Task<Step> SyncListenerPodMetadata(Context& context, Pod pod, const Json& wanted);

}  // namespace arcsim::scaleset::in_place
