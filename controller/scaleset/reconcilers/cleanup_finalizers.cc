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

Task<Status> RemoveCleanupFinalizer(Context& context, const ScaleSet& scale_set,
                                    ChartObject target) {
  const std::string& name =
      scale_set.annotation(fmt::format("{}{}", names::kCleanupAnnotationPrefix, target.annotation));
  if (name.empty()) co_return Status();
  Result<kube::Object> object = co_await context.Get(target.resource, {scale_set.ns(), name});
  // Only the Secret is read live, and so can be refused.
  if (object.Is(kube::kNotFound) || object.Is(kube::kForbidden)) co_return Status();
  ARCSIM_CO_TRY(object.status().WithContext(fmt::format("failed to fetch {}", target.noun)));
  if (!object->HasFinalizer(names::kCleanupFinalizer)) co_return Status();
  co_return (co_await context.RemoveFinalizer(target.resource, *object, names::kCleanupFinalizer))
      .WithContext(fmt::format("failed to patch {} without finalizer", target.noun));
}

}  // namespace

Task<Status> RemoveCleanupFinalizers(Context& context, const ScaleSet& scale_set) {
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
    ARCSIM_CO_TRY(context.LogIfFailed("Failed to remove finalizers on dependent resources",
                                      co_await RemoveCleanupFinalizer(context, scale_set, target)));
  }
  co_return Status();
}

}  // namespace arcsim::scaleset
