#pragma once

#include <map>

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset::in_place {

// Keeps an AutoscalingListener's account, Role, binding, Secrets and pod as they are wanted. A
// stopped listener has none of them.
class ListenerReconciler {
 public:
  explicit ListenerReconciler(Context& context) : context_(context) {}

  Task<Step> Reconcile(Listener listener);

 private:
  // The reply to a pod's creation stands for the wanted pod until one of the objects that it was
  // built from changes. That is why a field that admission rewrites does not restart the pod for
  // ever.
  struct CreatedPod {
    Strings input_versions;
    Json pod;
  };

  Task<Step> ReconcilePod(const Listener& listener, const kube::Object& config);

  Context& context_;
  std::map<kube::Key, CreatedPod> created_pods_;
};

}  // namespace arcsim::scaleset::in_place
