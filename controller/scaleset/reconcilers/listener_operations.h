#pragma once

#include <vector>

#include "controller/scaleset/reconcilers/context.h"

// What the AutoscalingListener reconciler does to all but the pod, with ARC's log lines.
namespace arcsim::scaleset {

// A failure in here is reported only when the listener's config is written.
using ListenerCredentials = Result<actions::Credentials>;

struct ListenerPart {
  const kube::Resource& resource;
  kube::Key key;
  std::string_view noun;
};

// In the order in which they are deleted. A mirror Secret is left to the garbage collector.
std::vector<ListenerPart> PartsOf(const Listener& listener, bool with_proxy_secret);

Task<Status> AddFinalizer(Context& context, Listener& listener);
Task<Status> RemoveFinalizer(Context& context, Listener& listener);
// Deletes its pod, Secrets, RoleBinding, Role and ServiceAccount. Continues if there were none.
Task<Step> DeleteListenerObjects(Context& context, const Listener& listener);

// Continues once it has set `credentials`. Releases that copy the credentials Secret into the
// controller's namespace first bring that copy up to date, which ends the reconcile.
Task<Step> ReadListenerCredentials(Context& context, const Listener& listener,
                                   ListenerCredentials& credentials);

Task<Status> CreateListenerAccount(Context& context, const Listener& listener);
Task<Status> CreateListenerRole(Context& context, const Listener& listener);
Task<Status> UpdateListenerRole(Context& context, const Listener& listener,
                                const kube::Object& role);
Task<Status> CreateListenerBinding(Context& context, const Listener& listener);

Task<Result<bool>> HasProxySecret(Context& context, const Listener& listener);
Task<Status> CreateProxySecret(Context& context, const Listener& listener);

}  // namespace arcsim::scaleset
