#include "sim/setup/helm_set.h"

#include "core/base/text.h"
#include "sim/scenario/value_override.h"

namespace arcsim::setup {

void SetValue(Install& install, const Node& written, const std::string& path, Json value) {
  const auto setting =
      sim::ValueOverride::Parse("values.values." + path, std::move(value), written.location());
  // It is not merged in as a layer, since it may change one item of a list.
  setting.ApplyTo(install.values);
  Json layer;
  setting.ApplyTo(layer);
  install.layers.push_back(NodeOf(std::move(layer), written.location()));
}

Json TypedAsHelmSet(const std::string& text) {
  if (text.starts_with('{') && text.ends_with('}') && !text.starts_with("{{")) {
    Json list = Json::array();
    for (const std::string& item : Split(Trim(text, "{}"), ','))
      list.push_back(TypedAsHelmSet(item));
    return list;
  }
  const std::string word = Lower(text);
  if (word == "null") return nullptr;
  if (IsOneOf(word, {"true", "false"})) return word == "true";
  const std::optional<std::int64_t> number = ParseInt(text);
  return number && (text == "0" || !text.starts_with('0')) ? Json(*number) : Json(text);
}

}  // namespace arcsim::setup
