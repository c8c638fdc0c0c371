#include "controller/scaleset/objects/secrets.h"

#include "core/base/encoding.h"

namespace arcsim::scaleset {

Json EncodeSecretData(const StringMap& plain) {
  Json data = Json::object();
  for (const auto& [key, value] : plain) data[key] = EncodeBase64(value);
  return data;
}

StringMap DecodeSecretData(const kube::Object& secret) {
  StringMap plain;
  for (const auto& [key, value] : Entries(secret.json(), "data")) {
    plain.emplace(key, DecodeBase64(AsText(value)).value_or(""));
  }
  return plain;
}

Json EnvFromSecret(std::string_view name, std::string_view secret, std::string_view key) {
  Json variable;
  variable["name"] = name;
  Json& reference = variable["valueFrom"]["secretKeyRef"];
  reference["name"] = secret;
  reference["key"] = key;
  return variable;
}

void AppendProxyEnv(const Json& proxy, std::string_view secret, Json& env) {
  const auto append = [&](std::string_view name) {
    env.push_back(EnvFromSecret(name, secret, name));
  };
  if (Has(proxy, "http")) append("http_proxy");
  if (Has(proxy, "https")) append("https_proxy");
  if (!Items(proxy, "noProxy").empty()) append("no_proxy");
}

}  // namespace arcsim::scaleset
