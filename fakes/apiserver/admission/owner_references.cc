#include <algorithm>

#include <fmt/format.h>

#include "fakes/apiserver/admission/plugins.h"

namespace arcsim::apiserver {
namespace {

Status CheckMayBlock(Backend& backend, const AdmissionRequest& admission, const Json& owner) {
  const std::vector<SharedKind> kinds = backend.catalog.All();
  const auto kind = std::ranges::find_if(kinds, [&](const SharedKind& candidate) {
    return candidate->api_version == Text(owner, "apiVersion") &&
           candidate->resource.kind == Text(owner, "kind");
  });
  if (kind == kinds.end()) {
    return admission.Refuse(fmt::format(
        "cannot set blockOwnerDeletion in this case because cannot find RESTMapping for APIVersion "
        "{0} Kind {1}: no matches for kind \"{1}\" in version \"{0}\"",
        Text(owner, "apiVersion"), Text(owner, "kind")));
  }
  const kube::Resource& resource = (*kind)->resource;
  const RequestInfo finalizing{.verb = "update",
                               .group = resource.group,
                               .resource = resource.plural,
                               .subresource = "finalizers",
                               .ns = resource.namespaced ? admission.call.info.ns : "",
                               .name = Text(owner, "name")};
  if (backend.rbac.Allows(*admission.call.user, finalizing)) return {};
  return admission.Refuse(
      fmt::format("cannot set blockOwnerDeletion if an ownerReference refers to a resource you "
                  "can't set finalizers on: {}, <nil>",
                  backend.rbac.Explain(*admission.call.user, finalizing)));
}

}  // namespace

Status ValidateOwnerReferencesPermission(Backend& backend, AdmissionRequest& admission) {
  const Call& call = admission.call;
  if (admission.object == nullptr || call.user->IsMaster()) return {};
  const Json& owners = At(*admission.object, "metadata", "ownerReferences");
  const Json none;
  const Json& old_owners =
      At(admission.old != nullptr ? *admission.old : none, "metadata", "ownerReferences");
  if (owners == old_owners) return {};

  RequestInfo deleting = call.info;
  deleting.verb = "delete";
  if (admission.old != nullptr && !backend.rbac.Allows(*call.user, deleting)) {
    return admission.Refuse(
        fmt::format("cannot set an ownerRef on a resource you can't delete: {}, <nil>",
                    backend.rbac.Explain(*call.user, deleting)));
  }
  for (const Json& owner : AsItems(owners)) {
    if (Flag(owner, "blockOwnerDeletion") &&
        !Flag(FindItem(old_owners, "uid", Text(owner, "uid")), "blockOwnerDeletion")) {
      ARCSIM_TRY(CheckMayBlock(backend, admission, owner));
    }
  }
  return {};
}

}  // namespace arcsim::apiserver
