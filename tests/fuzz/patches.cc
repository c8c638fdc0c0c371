#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/kube/json_patch.h"
#include "core/kube/merge_patch.h"
#include "core/types/round_trip.h"
#include "core/types/strategic_patch.h"
#include "fakes/apply/field_manager.h"
#include "tests/fuzz/targets.h"

namespace arcsim::fuzz {
namespace {

// For objects of no built-in kind: one field of each sort that apply treats in its own way.
SharedJson WidgetSchema() {
  static const SharedJson schema = Share(Json::parse(R"({"type": "object", "properties": {
    "spec": {"type": "object", "properties": {
      "set": {"type": "array", "x-kubernetes-list-type": "set", "items": {"type": "string"}},
      "keyed": {"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"],
                "items": {"type": "object",
                          "properties": {"k": {"type": "string"}, "v": {"type": "integer"}}}},
      "whole": {"type": "object", "x-kubernetes-map-type": "atomic",
                "additionalProperties": {"type": "string"}},
      "free": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}}})"));
  return schema;
}

// An object that takes patch after patch, and is decoded after each as on the server.
class PatchedObject {
 public:
  explicit PatchedObject(Json object)
      : object_(std::move(object)),
        api_version_(Text(object_, "apiVersion")),
        kind_(Text(object_, "kind")),
        type_(types::FindKind(api_version_, kind_)) {}

  Status Decode() {
    if (!object_.is_object()) return Status::Error("not an object");
    if (type_ != nullptr) return types::RoundTrip(*type_, object_);
    if (!object_["metadata"].is_object()) return Status::Error("no metadata");
    return types::RoundTrip(types::Named("meta.v1.ObjectMeta"), object_["metadata"]);
  }

  Status Patch(std::string_view form, const Json& patch, const apply::Writer& writer) {
    const apply::FieldManager fields = type_ != nullptr
                                           ? apply::FieldManager::ForBuiltIn(*type_)
                                           : apply::FieldManager::ForCustomResource(WidgetSchema());
    if (form == "apply") {
      Result<Json> applied = fields.Apply(object_, patch, api_version_, kind_, writer, false);
      if (!applied.ok()) applied = fields.Apply(object_, patch, api_version_, kind_, writer, true);
      ARCSIM_ASSIGN(object_, std::move(applied));
      return Decode();
    }
    const Json before = object_;
    ARCSIM_TRY(Merge(form, patch));
    ARCSIM_TRY(Decode());
    fields.TrackUpdate(before, object_, writer);
    return {};
  }

 private:
  Status Merge(std::string_view form, const Json& patch) {
    if (form == "json") return kube::ApplyJsonPatch(object_, patch);
    if (form == "strategic" && type_ != nullptr) {
      return types::ApplyStrategicPatch(*type_, object_, patch);
    }
    if (form != "merge") return Status::Error("no such patch for this kind");
    kube::ApplyMergePatch(object_, patch);
    Json twice = object_;
    kube::ApplyMergePatch(twice, patch);
    ARCSIM_CHECK(twice == object_);
    return {};
  }

  Json object_;
  std::string api_version_;
  std::string kind_;
  const types::Type* type_;
};

Status ApplyEachPatch(const Strings& lines) {
  if (lines.size() < 3) return Status::Error("too few lines");
  ARCSIM_ASSIGN(Json first, ParseJson(lines[1]));
  PatchedObject object(std::move(first));
  ARCSIM_TRY(object.Decode());
  for (std::size_t i = 2; i < lines.size(); ++i) {
    ARCSIM_ASSIGN(const Json patch, ParseJson(lines[i]));
    ARCSIM_TRY(object.Patch(lines[0], patch, {.manager = i % 2 == 0 ? "first" : "second"}));
  }
  return {};
}

}  // namespace

bool FuzzPatches(std::string_view input) { return ApplyEachPatch(Split(Trim(input), '\n')).ok(); }

}  // namespace arcsim::fuzz
