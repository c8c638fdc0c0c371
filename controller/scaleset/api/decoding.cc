#include "controller/scaleset/api/decoding.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "controller/scaleset/api/typed.h"

namespace arcsim::scaleset {

Status Decoder::operator()(const kube::Object& object) {
  const std::string& kind = object.kind();
  if (kind == names::kRunners.kind) return DecodeRunner(object);
  return kind == names::kScaleSets.kind ? DecodeScaleSet(object) : Status();
}

Status Decoder::DecodeRunner(const kube::Object& runner) const {
  const bool times = settings_->traits.failed_pod_backoff;
  for (const auto& [pod, failure] : Entries(runner.status(), "failures")) {
    if (times ? failure.is_string() : failure.is_boolean()) continue;
    return Status::Error(fmt::format(
        "json: cannot unmarshal {} into Go struct field "
        "EphemeralRunnerStatus.items.status.failures of type {}",
        failure.is_boolean() ? "bool" : failure.type_name(), times ? "string" : "bool"));
  }
  return {};
}

Status Decoder::DecodeScaleSet(const kube::Object& scale_set) {
  std::int64_t& decoded = decoded_[scale_set.uid()];
  const std::int64_t generation = Int(scale_set.metadata(), "generation");
  if (decoded != generation) ARCSIM_TRY(TypedScaleSetSpec(scale_set.spec(), *settings_));
  decoded = generation;
  return {};
}

}  // namespace arcsim::scaleset
