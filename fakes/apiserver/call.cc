#include "fakes/apiserver/call.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::apiserver {

using schema::FieldError;

Status Call::ReadWriteOptions() {
  constexpr std::size_t kMaxManagerBytes = 128;
  const Params& query = request.query;
  const std::string_view verb = info.verb;
  const bool patch = verb == "patch";
  if (query.empty() && !patch) return {};

  schema::FieldErrors errors;
  const std::string& manager = query.Get("fieldManager");
  if (patch && IsApply() && manager.empty()) {
    errors.push_back(FieldError::Required("fieldManager", "is required for apply patch"));
  }
  if (patch && !IsApply() && query.Has("force")) {
    errors.push_back(FieldError::Forbidden("force", "may not be specified for non-apply patch"));
  }
  if (manager.size() > kMaxManagerBytes) {
    errors.push_back(
        {FieldError::Kind::kTooLong, "fieldManager", "", "may not be more than 128 bytes"});
  }
  dry_run = query.Has("dryRun");
  CheckDryRun(query.GetAll("dryRun"), errors);

  const std::string_view mode = query.Get("fieldValidation");
  if (mode == "Ignore") {
    validation = FieldValidation::kIgnore;
  } else if (mode == "Strict") {
    validation = FieldValidation::kStrict;
  } else if (!mode.empty() && mode != "Warn") {
    errors.push_back(
        FieldError::NotSupported("fieldValidation", mode, {"", "Ignore", "Strict", "Warn"}));
  }
  const char* other = verb == "create" ? "CreateOptions" : "UpdateOptions";
  return schema::ToStatus(errors, "meta.k8s.io", patch ? "PatchOptions" : other, "");
}

void Call::Warn(std::string text) {
  // A hostile body must not make the headers, or this search, grow without bound.
  constexpr std::size_t kMaxWarnings = 256;
  if (warnings.size() < kMaxWarnings && std::ranges::find(warnings, text) == warnings.end()) {
    warnings.push_back(std::move(text));
  }
}

std::string_view Call::media_type() const {
  const std::string_view type = request.headers.Get("content-type");
  return Trim(type.substr(0, type.find(';')));
}

apply::Writer Call::WriterAt(Time now) const {
  const std::string& manager = request.query.Get("fieldManager");
  return {.manager = manager.empty()
                         ? apply::ManagerFromUserAgent(request.headers.Get("user-agent"))
                         : manager,
          .subresource = info.subresource,
          .now = now,
          .separate_status = kind->Has(kHasStatus)};
}

void CheckDryRun(const Strings& values, schema::FieldErrors& errors) {
  if (std::ranges::any_of(values, [](const std::string& value) { return value != "All"; })) {
    errors.push_back(FieldError::NotSupported("dryRun", values, {"All"}));
  }
}

}  // namespace arcsim::apiserver
