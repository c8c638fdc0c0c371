#include "controller/scaleset/reconcilers/cleanup_finalizers.h"

#include <fmt/format.h>

#include "controller/names/keys.h"

namespace arcsim::scaleset {
namespace {

struct ChartObject {
  std::string_view annotation;  // Without names::kCleanupAnnotationPrefix.
  const kube::Resource& resource;
  std::string_view noun;
};

// Returns whether the object still had it.
Task<Result<bool>> RemoveCleanupFinalizer(Context& context, const ScaleSet& scale_set,
                                          ChartObject target) {
  const std::string& name =
      scale_set.annotation(fmt::format("{}{}", names::kCleanupAnnotationPrefix, target.annotation));
  if (name.empty()) co_return false;
  Result<kube::Object> object = co_await context.Get(target.resource, {scale_set.ns(), name});
  // Only the Secret is read live, and so can be refused.
  if (object.Is(kube::kNotFound) || object.Is(kube::kForbidden)) co_return false;
  ARCSIM_CO_TRY(object.status().WithContext(fmt::format("failed to fetch {}", target.noun)));
  if (!object->HasFinalizer(names::kCleanupFinalizer)) co_return false;
  ARCSIM_CO_TRY(
      (co_await context.RemoveFinalizer(target.resource, *object, names::kCleanupFinalizer))
          .WithContext(fmt::format("failed to patch {} without finalizer", target.noun)));
  co_return true;
}

}  // namespace

Task<Step> RemoveCleanupFinalizers(Context& context, const ScaleSet& scale_set) {
  const ChartObject targets[] = {
      {"kubernetes-mode-role-binding-name", kube::kRoleBindings, "kubernetes mode role binding"},
      {"kubernetes-mode-role-name", kube::kRoles, "kubernetes mode role"},
      {"kubernetes-mode-service-account-name", kube::kServiceAccounts,
       "kubernetes mode service account"},
      {"no-permission-service-account-name", kube::kServiceAccounts, "service account"},
      {"github-secret-name", kube::kSecrets, "GitHub secret"},
      {"manager-role-binding", kube::kRoleBindings, "manager role binding"},
      {"manager-role-name", kube::kRoles, "manager role"},
  };
  for (const ChartObject& target : targets) {
    ARCSIM_CO_ASSIGN(
        const bool removed,
        context.LogIfFailed("Failed to remove finalizers on dependent resources",
                            co_await RemoveCleanupFinalizer(context, scale_set, target)));
    if (removed && !context.traits.removes_cleanup_finalizers_in_one_pass)
      co_return Next::Requeue();
  }
  co_return Step::Continue();
}

}  // namespace arcsim::scaleset
