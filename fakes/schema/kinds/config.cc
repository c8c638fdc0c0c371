#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/kinds.h"

namespace arcsim::schema {
namespace {

constexpr std::size_t kMaxConfigBytes = std::size_t{1} << 20;

std::size_t DecodedSize(std::string_view base64) { return Trim(base64, "=").size() * 3 / 4; }

void CheckImmutableContent(Field object, const Json& old) {
  if (!Flag(old, "immutable")) return;
  for (const std::string_view key : {"immutable", "data", "binaryData"}) {
    if (const Field field = object[key]; field.json() != At(old, key)) {
      field.Forbidden("field is immutable when `immutable` is set");
    }
  }
}

void DefaultSecret(Json& secret) {
  SetDefault(&secret, "type", "Opaque");
  for (const auto& [key, value] : Entries(secret, "stringData")) {
    EnsureObject(secret, "data")[key] = EncodeBase64(AsText(value));
  }
  secret.erase("stringData");
}

void RequireKey(Field entry) {
  if (!entry.present()) entry.Required();
}

void CheckDockerConfig(Field entry) {
  RequireKey(entry);
  if (!entry.present()) return;
  const Result<Json> config = ParseJson(DecodeBase64(entry.text()).value_or(""));
  if (config.ok() && (config->is_object() || config->is_null())) return;
  entry.Invalid("<secret contents redacted>",
                config.ok() ? std::string("json: cannot unmarshal ") + config->type_name() +
                                  " into Go value of type map[string]interface {}"
                            : config.status().message());
}

void CheckSecretType(Field secret) {
  const std::string& type = secret["type"].text();
  const Field data = secret["data"];
  if (type == "kubernetes.io/service-account-token") {
    secret["metadata"]["annotations"].Key("kubernetes.io/service-account.name").Require();
  } else if (type == "kubernetes.io/dockercfg") {
    CheckDockerConfig(data.Key(".dockercfg"));
  } else if (type == "kubernetes.io/dockerconfigjson") {
    CheckDockerConfig(data.Key(".dockerconfigjson"));
  } else if (type == "kubernetes.io/basic-auth") {
    if (data.Key("username").present() || data.Key("password").present()) return;
    data.Key("username").Required();
    data.Key("password").Required();
  } else if (type == "kubernetes.io/ssh-auth") {
    data.Key("ssh-privatekey").Require();
  } else if (type == "kubernetes.io/tls") {
    RequireKey(data.Key("tls.crt"));
    RequireKey(data.Key("tls.key"));
  }
}

void CheckSecret(Field secret, const Json& old) {
  if (!old.is_null()) secret["type"].CheckUnchanged(At(old, "type"));
  CheckImmutableContent(secret, old);
  std::size_t bytes = 0;
  for (const Field entry : secret["data"].entries()) {
    entry.Check(kube::CheckConfigKey, entry.name());
    bytes += DecodedSize(entry.text());
  }
  if (bytes > kMaxConfigBytes) secret["data"].TooLong(kMaxConfigBytes);
  CheckSecretType(secret);
}

// The server also warns if the two do not belong together, which this does not look into.
void WarnOfSecret(Field secret, const Json& /*old*/) {
  if (secret["type"].text() != "kubernetes.io/tls") return;
  for (const auto& [key, noun] : {std::pair{"tls.crt", "certificate"}, {"tls.key", "key"}}) {
    if (Contains(DecodeBase64(Text(secret.json(), "data", key)).value_or(""), "-----BEGIN "))
      continue;
    secret.report().warnings().push_back(std::string("tls: failed to find any PEM data in ") +
                                         noun + " input");
    return;
  }
}

void CheckConfigMap(Field config, const Json& old) {
  CheckImmutableContent(config, old);
  std::size_t bytes = 0;
  for (const Field entry : config["data"].entries()) {
    entry.Check(kube::CheckConfigKey, entry.name());
    if (Has(config.json(), "binaryData", entry.name())) {
      entry.Invalid(entry.name(), "duplicate of key present in binaryData");
    }
    bytes += entry.text().size();
  }
  for (const Field entry : config["binaryData"].entries()) {
    entry.Check(kube::CheckConfigKey, entry.name());
    bytes += DecodedSize(entry.text());
  }
  if (bytes > kMaxConfigBytes) config.Key("").TooLong(kMaxConfigBytes);
}

// An account keeps only the names of its secrets.
void PrepareServiceAccount(Json& account, const Json& /*old*/) {
  for (Json& secret : FindItems(account, "secrets")) {
    Json named = Json::object();
    CopyMember(secret, "name", named);
    secret = std::move(named);
  }
}

void WarnOfServiceAccount(Field account, const Json& old) {
  constexpr std::string_view kKey = "kubernetes.io/enforce-mountable-secrets";
  if (const Field annotation = account["metadata"]["annotations"].Key(kKey);
      annotation.present() && !Has(old, "metadata", "annotations", kKey)) {
    annotation.Warn(
        "deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets");
  }
}

}  // namespace

std::vector<KindRules> ConfigKinds() {
  constexpr MetadataRules kMetadata{.create_check_repeats = 1};
  return {{.kind = "Secret",
           .metadata = kMetadata,
           .defaults = DefaultSecret,
           .check = CheckSecret,
           .warn = WarnOfSecret},
          {.kind = "ConfigMap", .metadata = kMetadata, .check = CheckConfigMap},
          {.kind = "ServiceAccount",
           .metadata = kMetadata,
           .prepare = PrepareServiceAccount,
           .warn = WarnOfServiceAccount}};
}

}  // namespace arcsim::schema
