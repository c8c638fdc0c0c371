#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/go_text.h"
#include "core/kube/json_patch.h"
#include "core/kube/merge_patch.h"
#include "core/types/strategic_patch.h"
#include "fakes/apiserver/verbs/scale.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/verbs/write.h"
#include "fakes/apiserver/wire/decoding.h"
#include "fakes/schema/field.h"

namespace arcsim::apiserver {
namespace {

enum class PatchFormat { kJson, kMerge, kStrategic, kApply };

Result<PatchFormat> FormatOf(const Call& call) {
  const std::string_view type = call.media_type();
  if (type == "application/merge-patch+json") return PatchFormat::kMerge;
  if (type == "application/json-patch+json") return PatchFormat::kJson;
  if (call.IsApply()) return PatchFormat::kApply;
  if (call.kind->custom) {
    return UnsupportedMediaType(
        "application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml");
  }
  if (type == "application/strategic-merge-patch+json") return PatchFormat::kStrategic;
  return Status(415, "UnsupportedMediaType", "415: Unsupported Media Type", Json::object());
}

void ReportUnknownOperationFields(const Json& operations, Strings& strict_errors) {
  int index = 0;
  for (const Json& operation : AsItems(operations)) {
    for (const auto& [field, value] : AsEntries(operation)) {
      if (field == "op" || field == "path" || field == "from" || field == "value") continue;
      strict_errors.push_back("unknown field " + Quote(fmt::format("[{}].{}", index, field)));
    }
    ++index;
  }
  for (std::string& complaint : strict_errors) complaint.insert(0, "json patch ");
}

// The kinds that are patched often. What a patch leaves alone in them is not decoded again, and so
// stays shared with the stored version.
bool IsDecodedInParts(const Kind& kind) {
  return kind.custom ? kind.stored_as == nullptr : kind.resource == kube::kPods;
}

// One request's patch, which may be applied more than once.
class Patcher {
 public:
  Patcher(const Backend& backend, Call& call, PatchFormat format)
      : backend_(backend), call_(call), format_(format) {}

  Result<Json> UpdatedObject(const Json& present) {
    if (!patch_) ARCSIM_TRY(ReadPatch());
    if (call_.info.subresource == "scale") return UpdatedScale(present);
    const bool applying = format_ == PatchFormat::kApply;
    ARCSIM_ASSIGN(Json object, applying ? Applied(present) : Patched(*call_.kind, present));
    ARCSIM_TRY(MatchToUrl(call_, object));
    if (!applying) TrackManager(backend_, call_, present, object);
    return object;
  }

 private:
  Status ReadPatch() {
    Result<SharedJson> patch = DecodePatchBody(call_, strict_errors_);
    Status readable = patch.status();
    if (patch.ok() && format_ != PatchFormat::kJson && (*patch)->is_null()) {
      if (format_ == PatchFormat::kMerge) return BadRequest("Invalid JSON Patch");
      patch = Share(Json::object());
    }
    if (patch.ok() && format_ != PatchFormat::kJson && !(*patch)->is_object()) {
      readable = Status::Error(fmt::format(
          "{}json: cannot unmarshal {} into Go value of type map[string]interface {{}}",
          format_ == PatchFormat::kApply ? "error unmarshaling JSON: while decoding JSON: " : "",
          kube::JsonKindName(**patch)));
    }
    if (readable.ok()) {
      patch_ = *patch;
      if (format_ == PatchFormat::kJson) ReportUnknownOperationFields(*patch_, strict_errors_);
      return {};
    }
    if (format_ == PatchFormat::kStrategic) return BadRequest(readable.message());
    const char* what = format_ == PatchFormat::kApply ? "YAML" : "patch";
    return BadRequest(fmt::format("error decoding {}: {}", what, readable.message()));
  }

  Result<Json> UpdatedScale(const Json& parent) {
    ARCSIM_ASSIGN(Json scale, Patched(BodyKind(kScales), ScaleOf(*call_.kind, parent)));
    ARCSIM_TRY(MatchToUrl(call_, scale));
    return ScaledParent(call_, parent, scale, backend_.clock.Now());
  }

  Result<Json> Applied(const Json& present) const {
    const Kind& kind = *call_.kind;
    ARCSIM_ASSIGN(Json object,
                  kind.field_manager().Apply(present, *patch_, kind.api_version, kind.resource.kind,
                                             call_.WriterAt(backend_.clock.Now()),
                                             QueryFlag(call_.request.query, "force")));
    if (call_.validation == FieldValidation::kStrict && !strict_errors_.empty()) {
      return BadRequest(
          "error strict decoding YAML: error converting YAML to JSON: yaml: unmarshal errors:\n  " +
          Join(strict_errors_, "\n  "));
    }
    ARCSIM_TRY(ApplyFieldValidation(call_, {}, strict_errors_));
    // Pruning a custom resource waits until it is read back, but it is validated with its defaults.
    const Status decoded = kind.custom
                               ? kind.custom->schema.Default(object)
                               : Normalize(kind, object, types::Decoder::kUnstructured).status();
    if (decoded.ok()) return object;
    const Json& metadata = At(*patch_, "metadata");
    return Status(
        500, "",
        fmt::format("failed to convert new object ({0}/{1}; {2}) to proper version: unable to "
                    "convert unstructured object to {2}: {3}",
                    Text(metadata, "namespace"), Text(metadata, "name"),
                    fmt::format("{}/{}, Kind={}", kind.resource.group, kind.resource.version,
                                kind.resource.kind),
                    decoded.message()));
  }

  Result<Json> Merged(const Kind& kind, Json object) const {
    if (format_ == PatchFormat::kJson) {
      ARCSIM_TRY(kube::ApplyJsonPatch(object, *patch_));
    } else if (format_ == PatchFormat::kStrategic) {
      ARCSIM_TRY(types::ApplyStrategicPatch(kind.type(), object, *patch_));
    } else {
      kube::ApplyMergePatch(object, *patch_);
    }
    return object;
  }

  Result<Json> Patched(const Kind& kind, const Json& present) {
    ARCSIM_ASSIGN(Json object, Merged(kind, present));
    const Status decoded = Decode(kind, object, present);
    if (decoded.ok()) return object;
    // Decoding has changed the object that the refusal quotes.
    const std::string shown =
        format_ == PatchFormat::kStrategic ? kube::GoText(*patch_) : Dump(*Merged(kind, present));
    return schema::ToStatus({schema::FieldError::Invalid("patch", shown, decoded.message())}, "",
                            "", "");
  }

  Status Decode(const Kind& kind, Json& object, const Json& present) {
    if (!object.is_object()) return Status::Error("the patched value is not an object");
    if (!kind.custom) ARCSIM_TRY(CheckBuiltinKind(kind, object));
    const bool strategic = format_ == PatchFormat::kStrategic;
    ARCSIM_ASSIGN(
        auto pruned,
        Normalize(kind, object, strategic ? types::Decoder::kUnstructured : types::Decoder::kJson,
                  IsDecodedInParts(kind) ? present : schema::Nothing()));
    return ApplyFieldValidation(call_, std::move(pruned), strict_errors_);
  }

  const Backend& backend_;
  Call& call_;
  PatchFormat format_;
  SharedJson patch_;
  Strings strict_errors_;  // About the patch itself.
};

}  // namespace

Task<Result<Response>> ServePatch(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(const PatchFormat format, FormatOf(call));
  Patcher patcher(backend, call, format);
  const auto make_updated = [&](const Json& present) { return patcher.UpdatedObject(present); };
  co_return co_await UpdateObject(backend, call, make_updated, format == PatchFormat::kApply);
}

}  // namespace arcsim::apiserver
