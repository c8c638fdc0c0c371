#include "controller/names/kinds.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::names {

bool IsScaleSetApi(std::string_view api_version) { return api_version.starts_with(kGroup); }

bool IsLegacyApi(std::string_view api_version) { return api_version.starts_with(kLegacyGroup); }

bool IsArcApi(std::string_view api_version) {
  return IsScaleSetApi(api_version) || IsLegacyApi(api_version);
}

bool IsRunnerKind(std::string_view kind) {
  return kind == kRunners.kind || kind == kLegacyRunners.kind;
}

bool IsRunnerResource(std::string_view plural) {
  return plural == kRunners.plural || plural == kLegacyRunners.plural;
}

std::string LegacyWebhookPath(std::string_view action, const kube::Resource& resource) {
  return fmt::format("/{}-{}-{}-{}", action, ReplaceAll(resource.group, ".", "-"), resource.version,
                     Lower(resource.kind));
}

}  // namespace arcsim::names
