#include "sim/setup/forms/kustomize_generators.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

namespace arcsim::setup {
namespace {

void AddAssignment(std::string_view line, StringMap& data) {
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos || line.starts_with('#')) return;
  data[std::string(line.substr(0, equals))] = Trim(line.substr(equals + 1), "\"'\r");
}

std::optional<Manifest> Generate(Reading& reading, const Node& generator, const std::string& kind,
                                 const Path& folder) {
  StringMap data;
  StringMap data_files;
  for (const std::string& literal : ToStrings(At(generator.json(), "literals")))
    AddAssignment(literal, data);
  for (const std::string& path : ToStrings(At(generator.json(), "envs"))) {
    if (!IsFile(folder / path)) return std::nullopt;
    for (const std::string& line : Split(reading.files.Get(folder / path).text, '\n'))
      AddAssignment(line, data);
  }
  for (const std::string& entry : ToStrings(At(generator.json(), "files"))) {
    const std::size_t equals = entry.find('=');
    const Path path = folder / entry.substr(equals + 1);
    if (!IsFile(path)) return std::nullopt;
    const SourceFile& file = reading.files.Get(path);
    const std::string key =
        equals == std::string::npos ? path.filename().string() : entry.substr(0, equals);
    data[key] = file.text;
    data_files[key] = file.path;
  }
  Json object = {{"apiVersion", "v1"}, {"kind", kind}, {"data", Json::object()}};
  for (const char* key : {"name", "namespace"}) {
    if (Has(generator.json(), key)) object["metadata"][key] = At(generator.json(), key);
  }
  for (const auto& [key, text] : data)
    object["data"][key] = kind == "Secret" ? EncodeBase64(text) : text;
  return Manifest{.node = NodeOf(std::move(object), generator.location()),
                  .data_files = std::move(data_files)};
}

}  // namespace

void AddGenerated(Reading& reading, const Origin& origin, Kustomization& kustomization) {
  for (const auto& [key, kind] :
       {std::pair("configMapGenerator", "ConfigMap"), std::pair("secretGenerator", "Secret")}) {
    for (const Node& generator : AnyItemsAt(kustomization.settings, {key})) {
      std::optional<Manifest> made = Generate(reading, generator, kind, kustomization.folder);
      kustomization.is_incomplete |= !made;
      if (!made) continue;
      made->origin = {origin.root, generator.location().file, origin.is_switched_off};
      const bool overrides = IsOneOf(Text(generator.json(), "behavior"), {"merge", "replace"});
      (overrides ? kustomization.overrides : kustomization.manifests).push_back(*std::move(made));
    }
  }
}

}  // namespace arcsim::setup
