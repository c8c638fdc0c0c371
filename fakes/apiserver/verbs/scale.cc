#include "fakes/apiserver/verbs/scale.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/selector.h"
#include "fakes/apiserver/wire/json_path.h"

namespace arcsim::apiserver {
namespace {

std::string ScalePath(const Kind& kind, const char* name, const char* builtin) {
  return kind.custom ? Text(*kind.custom->version, "subresources", "scale", name) : builtin;
}

std::string ReplicasPath(const Kind& kind) {
  return ScalePath(kind, "specReplicasPath", ".spec.replicas");
}

std::string SelectorText(const Kind& kind, const Json& parent) {
  const Json& selector =
      FirstAtPath(parent, ScalePath(kind, "labelSelectorPath", ".spec.selector"));
  if (kind.custom) return AsText(selector);
  if (kind.resource.group.empty()) return kube::LabelSelector::FromLabels(selector).ToString();
  const Result<kube::LabelSelector> parsed = kube::LabelSelector::FromObject(selector);
  return parsed.ok() ? parsed->ToString() : "";
}

}  // namespace

Json ScaleOf(const Kind& kind, const Json& parent) {
  Json scale = {
      {"apiVersion", kScales.api_version()}, {"kind", kScales.kind}, {"spec", Json::object()}};
  for (const char* field : {"name", "namespace", "uid", "resourceVersion", "creationTimestamp"}) {
    if (Has(parent, "metadata", field)) scale["metadata"][field] = At(parent, "metadata", field);
  }
  const std::int64_t wanted = AsInt(FirstAtPath(parent, ReplicasPath(kind)));
  if (wanted != 0) scale["spec"]["replicas"] = wanted;
  scale["status"]["replicas"] =
      AsInt(FirstAtPath(parent, ScalePath(kind, "statusReplicasPath", ".status.replicas")));
  if (const std::string selector = SelectorText(kind, parent); !selector.empty()) {
    scale["status"]["selector"] = selector;
  }
  return scale;
}

Status CheckHasReplicas(const Kind& kind, const Json& parent) {
  const std::string path = ReplicasPath(kind);
  if (!FirstAtPath(parent, path).is_null()) return {};
  return InternalFailure(fmt::format("the spec replicas field {} does not exist", Quote(path)));
}

Result<Json> ScaledParent(const Call& call, const Json& parent, const Json& scale, Time now) {
  const std::int64_t replicas = Int(scale, "spec", "replicas");
  if (replicas < 0 && !call.kind->custom) {
    return schema::ToStatus({schema::FieldError::Invalid("spec.replicas", replicas,
                                                         "must be greater than or equal to 0")},
                            kScales.group, kScales.kind, call.info.name);
  }
  const std::string path = ReplicasPath(*call.kind);
  if (call.info.verb == "patch" && !Has(scale, "spec", "replicas") &&
      FirstAtPath(parent, path).is_null()) {
    return BadRequest(fmt::format("the spec replicas field {} cannot be empty", Quote(path)));
  }
  Json scaled = parent;
  Json* field = &scaled;
  for (const std::string& name : Split(Trim(path, "."), '.')) {
    if (!field->is_object()) *field = Json::object();
    field = &(*field)[name];
  }
  *field = replicas;
  if (Has(scale, "metadata", "resourceVersion")) {
    scaled["metadata"]["resourceVersion"] = At(scale, "metadata", "resourceVersion");
  }
  ARCSIM_TRY(apply::TrackScale(parent, scaled, path, call.WriterAt(now), call.IsApply(),
                               QueryFlag(call.request.query, "force")));
  return scaled;
}

}  // namespace arcsim::apiserver
