#include "controller/charts/scale_set_spec.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/charts/helm.h"
#include "controller/charts/manifest.h"
#include "controller/charts/scale_set_values.h"

namespace arcsim::charts {
namespace {

Status PutConfigUrl(Json& spec, const Json& values) {
  std::string url = Text(values, "githubConfigUrl");
  if (url.ends_with('/')) url.pop_back();
  if (url.empty()) return Status::Error(".Values.githubConfigUrl is required");
  spec["githubConfigUrl"] = Unquoted(url);
  return {};
}

Status PutScaleSetLabels(Json& spec, const Json& labels) {
  const auto refuse = [](std::string_view what) {
    return Status::Error(fmt::format(
        "scaleSetLabels contains {}, each label must be a non-empty string of less than 256 "
        "characters",
        what));
  };
  for (const Json& label : AsItems(labels)) {
    if (!IsSet(label)) return refuse("an empty string");
    if (!label.is_string()) return refuse(Print(label));
    if (AsText(label).size() >= 256) return refuse("a label that is 256 characters or more");
  }
  PutIfSet(spec, "runnerScaleSetLabels", labels);
  return {};
}

Status PutServerCertificate(Json& spec, const Json& values) {
  const Json& tls = At(values, "githubServerTLS");
  if (!IsSet(At(tls, "certificateFrom")) && !IsSet(At(tls, "runnerMountPath"))) return {};
  ARCSIM_TRY(RequireMaps(values, {"githubServerTLS.certificateFrom.configMapKeyRef"}));
  spec["githubServerTLS"]["certificateFrom"]["configMapKeyRef"] =
      PickUnquoted(At(tls, "certificateFrom", "configMapKeyRef"), {"name", "key"});
  return {};
}

Status PutVault(Json& spec, const Json& values) {
  const Json& vault = At(values, "keyVault");
  const std::string& type = Text(vault, "type");
  if (type.empty()) return {};
  if (type != "azure_key_vault") return Status::Error("Unsupported keyVault type: " + type);
  ARCSIM_TRY(RequireMaps(values, {"keyVault.azureKeyVault"}));
  Json& config = spec["vaultConfig"];
  CopyIfSet(config, vault, {"type", "proxy"});
  config["azureKeyVault"] = PickUnquoted(
      At(vault, "azureKeyVault"), {"url", "tenantId", "clientId", "certificatePath", "secretKey"});
  return {};
}

Json ProxySettings(const Json& given) {
  Json proxy;
  for (const char* scheme : {"http", "https"}) {
    PutIfSet(proxy, scheme, PickUnquoted(At(given, scheme), {"url", "credentialSecretRef"}));
  }
  CopyIfSet(proxy, given, {"noProxy"});
  return proxy;
}

Status PutRunnerLimits(Json& spec, const Json& values) {
  if (Has(values, "minRunners") && Has(values, "maxRunners") &&
      At(values, "minRunners") > At(values, "maxRunners")) {
    return Status::Error("maxRunners has to be greater or equal to minRunners");
  }
  for (const char* limit : {"maxRunners", "minRunners"}) {
    if (!Has(values, limit)) continue;
    const double count = At(values, limit).get<double>();
    // Go turns a float that is too large into a negative number.
    const bool fits = count > -1 && count < 0x1p63;
    if (!fits) return Status::Error(fmt::format("{} has to be greater or equal to 0", limit));
    spec[limit] = static_cast<std::int64_t>(count);
  }
  return {};
}

}  // namespace

Result<Json> ScaleSetSettings(const Context& context) {
  const Json& values = context.values;
  Json spec;
  ARCSIM_TRY(PutConfigUrl(spec, values));
  for (const char* key : {"runnerGroup", "runnerScaleSetName"}) {
    if (IsSet(At(values, key))) spec[key] = Unquoted(At(values, key));
  }
  ARCSIM_TRY(PutScaleSetLabels(spec, At(values, "scaleSetLabels")));
  ARCSIM_TRY(PutServerCertificate(spec, values));
  ARCSIM_TRY(PutVault(spec, values));
  PutIfSet(spec, "proxy", ProxySettings(At(values, "proxy")));
  ARCSIM_TRY(PutRunnerLimits(spec, values));
  CopyIfSet(spec, values, {"listenerTemplate", "listenerMetrics", "listenerConfig"});
  for (const auto& [key, field] : kInternalMetadata) {
    Json metadata;
    CopyIfSet(metadata, At(values, "resourceMeta", key), {"labels", "annotations"});
    PutIfSet(spec, field, std::move(metadata));
  }
  return spec;
}

}  // namespace arcsim::charts
