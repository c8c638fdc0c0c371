#include "fakes/cluster/controllers/service_accounts.h"

namespace arcsim::cluster {

DefaultAccountController::DefaultAccountController(ControlPlane& plane)
    : namespaces_(plane.caches().Of(kube::kNamespaces)),
      client_(plane.ClientForController("service-account-controller")),
      loop_(plane, std::bind_front(&DefaultAccountController::Reconcile, this)) {
  namespaces_.OnChange([this](const kube::Change& change) {
    if (!change.before) loop_.Add(change.after->key());
  });
  plane.caches().Of(kube::kServiceAccounts).OnChange([this](const kube::Change& change) {
    if (!change.after && change.before->name() == "default") {
      loop_.Add({.name = change.before->ns()});
    }
  });
}

Task<Result<kube::Next>> DefaultAccountController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> ns = namespaces_.Get(key);
  if (!ns || ns->IsBeingDeleted()) co_return kube::Next::Done();
  const Result<kube::Object> created = co_await client_.api().Create(
      kube::kServiceAccounts, {{"metadata", {{"name", "default"}, {"namespace", key.name}}}});
  ARCSIM_CO_TRY(created.status().Ignoring(kube::kAlreadyExists));
  co_return kube::Next::Done();
}

}  // namespace arcsim::cluster
