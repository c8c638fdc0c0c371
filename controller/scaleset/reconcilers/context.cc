#include "controller/scaleset/reconcilers/context.h"

#include "controller/runtime/patches.h"

namespace arcsim::scaleset {

Task<Result<kube::Object>> Context::Get(const kube::Resource& resource, const kube::Key& key) {
  if (resource == kube::kSecrets) co_return co_await kube.Get(resource, key);
  co_return manager.CacheOf(resource).Get(key);
}

Task<Status> Context::Create(const kube::Resource& resource, Json object) {
  co_return (co_await kube.Create(resource, std::move(object))).status();
}

Task<Status> Context::Patch(const kube::Resource& resource, kube::Object& object, Json patch) {
  ARCSIM_CO_ASSIGN(object, co_await kube.Patch(resource, object.key(), std::move(patch)));
  co_return Status();
}

Task<Status> Context::PatchStatus(const kube::Resource& resource, kube::Object& object,
                                  const Json& fields) {
  ARCSIM_CO_ASSIGN(object,
                   co_await kube.PatchStatus(resource, object.key(),
                                             runtime::SettingFields(object, "status", fields)));
  co_return Status();
}

Task<Status> Context::AddFinalizer(const kube::Resource& resource, kube::Object& object,
                                   std::string_view name) {
  return Patch(resource, object, runtime::AddingFinalizers(object, {name}));
}

Task<Status> Context::RemoveFinalizer(const kube::Resource& resource, kube::Object& object,
                                      std::string_view name) {
  return Patch(resource, object, runtime::RemovingFinalizer(object, name));
}

Task<Status> Context::RemoveLastFinalizer(const kube::Resource& resource, kube::Object& object,
                                          std::string_view name) {
  co_return (co_await RemoveFinalizer(resource, object, name)).Ignoring(kube::kNotFound);
}

Task<Status> Context::DeleteIfExists(const kube::Resource& resource, const kube::Key& key) {
  co_return (co_await kube.Delete(resource, key)).Ignoring(kube::kNotFound);
}

Task<Status> Context::DeleteUnlessTerminating(const kube::Resource& resource,
                                              const kube::Object& object) {
  if (object.IsBeingDeleted()) co_return Status();
  co_return co_await kube.Delete(resource, object.key());
}

Task<Status> Context::DeleteRunnerObject(const kube::Resource& resource,
                                         const kube::Object& object) {
  const std::int64_t grace = settings.stopped_pod_grace_seconds;
  if (!traits.deletes_stopped_pods_at_once || grace < 0 || resource != kube::kPods ||
      object.IsBeingDeleted() || !Pod(object).HasStopped()) {
    return DeleteUnlessTerminating(resource, object);
  }
  // The uid keeps this from ending a newer pod of the same name.
  return kube.Delete(resource, object.key(),
                     {{"gracePeriodSeconds", grace}, {"preconditions", {{"uid", object.uid()}}}});
}

}  // namespace arcsim::scaleset
