#include "controller/scaleset/access/certificates.h"

#include <fmt/format.h>

#include "controller/github/crypto.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

Task<Result<kube::Object>> GetConfigMap(kube::Client& client, kube::Key key) {
  co_return (co_await client.Get(kube::kConfigMaps, key))
      .WithContext("failed to get configmap " + key.name);
}

}  // namespace

Task<Result<std::string>> ReadRootCertificates(kube::Client& client, std::string ns,
                                               const Json& tls) {
  if (!Has(tls, "certificateFrom")) co_return Status::Error("certificateFrom not specified");
  const Json& source = At(tls, "certificateFrom", "configMapKeyRef");
  if (source.is_null()) co_return Status::Error("configMapKeyRef not specified");
  const std::string& name = Text(source, "name");
  const std::string& key = Text(source, "key");
  ARCSIM_CO_ASSIGN(const kube::Object config_map,
                   (co_await GetConfigMap(client, {std::move(ns), name}))
                       .WithContext(fmt::format("failed to fetch key {} in configmap {}",
                                                Quote(key), Quote(name))));
  const std::string& pem = Text(config_map.json(), "data", key);
  if (!actions::HasCertificate(pem)) co_return Status::Error("failed to parse certificate");
  co_return pem;
}

Task<Result<std::string>> ReadListenerCertificate(kube::Client& client, std::string ns,
                                                  const Json& tls) {
  if (tls.is_null()) co_return "";
  if (!Has(tls, "certificateFrom")) {
    co_return Status::Error("githubServerTLS.certificateFrom is not specified");
  }
  const Json& source = At(tls, "certificateFrom", "configMapKeyRef");
  if (source.is_null()) {
    co_return Status::Error("githubServerTLS.certificateFrom.configMapKeyRef is not specified");
  }
  const std::string& name = Text(source, "name");
  const std::string& key = Text(source, "key");
  ARCSIM_CO_ASSIGN(const kube::Object config_map,
                   co_await GetConfigMap(client, {std::move(ns), name}));
  if (!Has(config_map.json(), "data", key)) {
    co_return Status::Error(fmt::format("key {} is not found in configmap {}", key, name));
  }
  co_return Text(config_map.json(), "data", key);
}

}  // namespace arcsim::scaleset
