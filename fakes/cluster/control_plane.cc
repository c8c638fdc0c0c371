#include "fakes/cluster/control_plane.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::cluster {

Task<Result<Response>> ComponentClient::Send(std::string method, const kube::Resource& resource,
                                             const kube::Key& key, std::string_view subresource,
                                             Json body) const {
  return api().Send({.method = std::move(method),
                     .path = fmt::format("{}/{}", kube::PathOf(resource, key), subresource),
                     .body = Share(std::move(body))});
}

Task<Status> ComponentClient::Delete(const kube::Resource& resource, kube::Object object,
                                     Json options) const {
  options["preconditions"]["uid"] = object.uid();
  const Status deleted = co_await api().Delete(resource, object.key(), std::move(options));
  const bool replaced = deleted.Is(kube::kConflict) && Contains(deleted.message(), "UID");
  co_return replaced ? Status() : deleted.Ignoring(kube::kNotFound);
}

Task<> ComponentClient::DeleteWithRetries(const kube::Resource& resource, kube::Object object,
                                          Json options) const {
  while (!(co_await Delete(resource, object, options)).ok()) {
    co_await api().clock().Sleep(kRetryPeriod);
  }
}

Task<Result<kube::Object>> ComponentClient::PatchIfUnchanged(const kube::Resource& resource,
                                                             const kube::Object& object,
                                                             Json patch) const {
  patch["metadata"]["resourceVersion"] = object.resource_version();
  return api().Patch(resource, object.key(), std::move(patch));
}

Task<Result<kube::Object>> ComponentClient::PatchStatusIfUnchanged(const kube::Resource& resource,
                                                                   const kube::Object& object,
                                                                   Json status) const {
  Json patch = Json::object();
  patch["metadata"]["resourceVersion"] = object.resource_version();
  patch["status"] = std::move(status);
  return api().PatchStatus(resource, object.key(), std::move(patch));
}

// A merge patch would drop the nulls in lists, for the server to put back. A JSON patch leaves the
// items that have not changed shared with the stored object, so they are not decoded again. The
// server refuses the result if its resourceVersion is not the stored one.
Task<Result<kube::Object>> ComponentClient::ReplaceStatusIfUnchanged(const kube::Resource& resource,
                                                                     const kube::Object& object,
                                                                     Json status) const {
  const Json& version = At(object.metadata(), "resourceVersion");
  Json patch =
      Json::array({{{"op", "replace"}, {"path", "/metadata/resourceVersion"}, {"value", version}},
                   {{"op", "replace"}, {"path", "/status"}, {"value", std::move(status)}}});
  return api().PatchStatus(resource, object.key(), std::move(patch), kube::PatchType::kJson);
}

Task<Status> ComponentClient::ReportStatus(const kube::Resource& resource, kube::Object object,
                                           Json status) const {
  const bool unchanged = std::ranges::all_of(AsEntries(status), [&](const auto& field) {
    const Json& stored = At(object.status(), field.first);
    return stored == field.second || (stored.is_null() && field.second == 0);
  });
  if (unchanged) co_return Status();
  const Result<kube::Object> written =
      co_await PatchStatusIfUnchanged(resource, object, std::move(status));
  co_return written.status().Ignoring(kube::kNotFound);
}

ControlPlane::ControlPlane(const Surroundings& surroundings, Random random)
    : clock_(surroundings.clock),
      api_server_(surroundings.api_server),
      transport_(surroundings.control_plane),
      random_(random),
      informer_client_(Connect("system:kube-controller-manager", "kube-controller-manager")),
      caches_(informer_client_, api_server_, random_.Fork()),
      recorder_(clock_) {}

ComponentClient ControlPlane::ClientFor(const Identity& identity) {
  EventRecorder::Source source{Connect(identity.user, identity.program), identity.component,
                               identity.host};
  return {sources_.emplace_back(std::move(source)), recorder_};
}

ComponentClient ControlPlane::ClientForController(const std::string& name) {
  return ClientFor({.user = "system:serviceaccount:kube-system:" + name,
                    .program = "kube-controller-manager",
                    .component = name});
}

kube::Client ControlPlane::Connect(const std::string& user, const std::string& program) {
  return {clock_, transport_,
          kube::ClientConfig{.origin = "https://kubernetes.default.svc",
                             .token = api_server_.IssueToken(user, {"system:masters"}),
                             .user_agent = program}};
}

ReconcileLoop::ReconcileLoop(ControlPlane& plane, kube::WorkQueue::Reconciler reconcile)
    : queue_(plane.clock(), {}), worker_(plane.clock()) {
  worker_.Spawn(Run(plane.caches(), std::move(reconcile)));
}

Task<> ReconcileLoop::Run(Caches& caches, kube::WorkQueue::Reconciler reconcile) {
  co_await caches.Synced();
  co_await queue_.Work(std::move(reconcile));
}

}  // namespace arcsim::cluster
