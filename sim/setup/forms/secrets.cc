#include "sim/setup/forms/secrets.h"

#include "core/base/encoding.h"
#include "sim/setup/credentials.h"

namespace arcsim::setup {
namespace {

// Whether this text was encrypted by SOPS.
bool IsEncrypted(std::string_view text) { return text.starts_with("ENC["); }

void AddKeysOf(const Json& map, Strings& keys) {
  for (const auto& [key, value] : AsEntries(map)) keys.push_back(key);
}

// Empty if the keys depend on what the store holds.
Strings KeysOfExternalSecret(const Json& spec) {
  const Json& layout = At(spec, "target", "template");
  if (Has(layout, "templateFrom")) return {};
  Strings keys;
  AddKeysOf(At(layout, "data"), keys);
  // A template's keys replace those that are fetched, unless it is told to merge.
  if (!keys.empty() && Text(layout, "mergePolicy") != "Merge") return keys;
  if (Has(spec, "dataFrom") || Text(spec, "target", "creationPolicy") == "Merge") return {};
  for (const Json& entry : Items(spec, "data")) keys.push_back(Text(entry, "secretKey"));
  return keys;
}

}  // namespace

Json WithVariablesForEncrypted(Json values) {
  if (!values.is_structured()) return values;
  if (values.is_object()) values.erase("sops");
  for (Json& part : values) {
    part = IsEncrypted(AsText(part)) ? Json("${encrypted}")
                                     : WithVariablesForEncrypted(std::move(part));
  }
  return values;
}

Strings DataKeys(const Manifest& holder) {
  Strings keys;
  AddKeysOf(At(holder.json(), "data"), keys);
  AddKeysOf(At(holder.json(), "stringData"), keys);
  return keys;
}

std::optional<Node> ReadableData(const Manifest& holder, const std::string& key) {
  std::optional<Node> data = NodeAt(holder.node, {"stringData", key});
  const bool is_base64 = !data && holder.kind() == "Secret";
  if (!data) data = NodeAt(holder.node, {"data", key});
  if (!data || IsEncrypted(AsText(data->json()))) return std::nullopt;
  const std::optional<std::string> text =
      is_base64 ? DecodeBase64(AsText(data->json())) : ScalarText(data->json());
  return text ? std::optional(NodeOf(*text, data->location())) : std::nullopt;
}

std::optional<MadeSecret> SecretMadeBy(const Manifest& manifest) {
  const Json& spec = At(manifest.json(), "spec");
  MadeSecret made{.form = manifest.kind()};
  Strings keys;
  if (manifest.Is("external-secrets.io/", "ExternalSecret")) {
    made.name = Text(spec, "target", "name");
    keys = KeysOfExternalSecret(spec);
  } else if (manifest.Is("bitnami.com/", "SealedSecret")) {
    AddKeysOf(At(spec, "encryptedData"), keys);
    AddKeysOf(At(spec, "template", "data"), keys);
  } else if (manifest.kind() == "Secret" && Has(manifest.json(), "sops")) {
    made.form = "SOPS file";
    keys = DataKeys(manifest);
  } else {
    return std::nullopt;
  }
  if (made.name.empty()) made.name = manifest.name();
  if (keys.empty()) return made;
  made.secret = {{"apiVersion", "v1"}, {"kind", "Secret"}, {"metadata", {{"name", made.name}}}};
  if (!manifest.ns().empty()) made.secret["metadata"]["namespace"] = manifest.ns();
  for (const std::string& key : keys) made.secret["stringData"][key] = StandInValueFor(key);
  return made;
}

}  // namespace arcsim::setup
