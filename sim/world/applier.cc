#include "sim/world/applier.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "core/kube/merge_patch.h"
#include "core/types/three_way.h"

namespace arcsim::sim {
namespace {

// The manifest is sent as it is, and not copied: a CRD can be megabytes.
Task<Status> CreateFrom(kube::Client& client, const Placement& place, const SharedJson& manifest) {
  co_return (co_await client.Send({.method = "POST",
                                   .path = kube::PathOf(place.resource, {place.key.ns, ""}),
                                   .body = manifest}))
      .status();
}

}  // namespace

Result<Placement> Applier::Place(const Json& manifest, const std::string& default_ns) const {
  const std::string& kind = Text(manifest, "kind");
  const std::string& api_version = Text(manifest, "apiVersion");
  for (kube::Resource& resource : api_server_.Resources()) {
    if (resource.kind != kind || resource.api_version() != api_version) continue;
    const std::string& ns = Text(manifest, "metadata", "namespace");
    kube::Key key{.name = Text(manifest, "metadata", "name")};
    if (resource.namespaced) key.ns = ns.empty() ? default_ns : ns;
    return Placement{std::move(resource), std::move(key)};
  }
  // A real cluster would refuse ARC's kinds without their CRDs, and a version that it does not
  // serve.
  const std::string group = Contains(api_version, "/") ? Split(api_version, '/').front() : "";
  const bool is_modelled =
      names::IsArcApi(group) ||
      std::ranges::count(api_server_.Resources(), kind, &kube::Resource::kind) > 0;
  return Status(
      404, std::string(kube::kNotFound),
      fmt::format("no matches for kind {} in version {}; {}", Quote(kind), Quote(api_version),
                  is_modelled ? "ensure CRDs are installed first"
                              : "arcsim does not model that kind, so leave it out, or "
                                "apply its CRD to have it stored"));
}

Task<Status> Applier::Apply(kube::Client& client, SharedJson manifest) {
  return Put(client, std::move(manifest), IfPresent::kPatch);
}

Task<Status> Applier::CreateIfAbsent(kube::Client& client, SharedJson manifest) {
  return Put(client, std::move(manifest), IfPresent::kLeave);
}

Task<Status> Applier::ApplyAsHelm(kube::Client& client, SharedJson manifest) {
  return Put(client, std::move(manifest), IfPresent::kPatchAsHelm);
}

Task<Status> Applier::Remove(kube::Client& client, SharedJson manifest) {
  const Result<Placement> place = Place(*manifest);
  // The kind is no longer served, so the object was deleted with its CRD.
  if (!place.ok()) co_return Status();
  applied_.erase({place->resource.kind, place->key});
  const Status deleted =
      co_await client.Delete(place->resource, place->key, {{"propagationPolicy", "Background"}});
  co_return deleted.Ignoring(kube::kNotFound);
}

bool Applier::IsDeclared(const std::string& kind, const kube::Key& key) const {
  return applied_.contains({kind, key});
}

Task<Status> Applier::Put(kube::Client& client, SharedJson manifest, IfPresent if_present) {
  ARCSIM_CO_ASSIGN(const Placement place, Place(*manifest));
  if (place.key.name.empty()) co_return co_await CreateFrom(client, place, manifest);

  const Result<kube::Object> live = co_await client.Get(place.resource, place.key);
  ARCSIM_CO_TRY(live.status().Ignoring(kube::kNotFound));
  if (live.ok() && if_present == IfPresent::kLeave) co_return Status();

  // It counts as declared before it is written, so that the GitOps add-on cannot prune it
  // meanwhile.
  SharedJson& last =
      applied_.try_emplace({place.resource.kind, place.key}, Share(nullptr)).first->second;
  if (!live.ok()) {
    ARCSIM_CO_TRY(co_await CreateFrom(client, place, manifest));
    last = manifest;
    co_return Status();
  }

  ARCSIM_CO_ASSIGN(types::Patch patch, types::MakeThreeWayPatch(*last, *manifest, live->json()));
  const bool strategic = Contains(patch.content_type, "strategic");
  if (!strategic && if_present == IfPresent::kPatchAsHelm) {
    patch.body = kube::MakeMergePatch(*last, *manifest);
  }
  if (!patch.body.empty()) {
    ARCSIM_CO_TRY(
        co_await client.Patch(place.resource, place.key, std::move(patch.body),
                              strategic ? kube::PatchType::kStrategic : kube::PatchType::kMerge));
  }
  last = manifest;
  co_return Status();
}

}  // namespace arcsim::sim
