#include "sim/scenario/value_override.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/base/yaml.h"
#include "sim/world/helm.h"

namespace arcsim::sim {

ValueOverride ValueOverride::Parse(std::string_view target, Json value, Location location) {
  static const RE2 key_part(R"(\.((?:[^.\[\\]|\\.)+))");
  static const RE2 index_part(R"(\[(\d{1,3})\])");
  static const RE2 escape(R"(\\(.))");
  const std::string dotted = "." + std::string(target);
  re2::StringPiece rest = dotted;
  std::vector<Json> path;
  while (true) {
    if (std::string key; RE2::Consume(&rest, key_part, &key)) {
      RE2::GlobalReplace(&key, escape, "\\1");
      path.emplace_back(key);
    } else if (int index = 0; RE2::Consume(&rest, index_part, &index)) {
      path.emplace_back(index);
    } else {
      break;
    }
  }
  if (path.size() > 2 && path[1] == "values") path.erase(path.begin() + 1);
  if (!rest.empty() || path.size() < 2 || !path[1].is_string()) {
    throw InputError(location, fmt::format("{} must name an install and then a value, as in "
                                           "linux.minRunners",
                                           Quote(target)));
  }
  return {
      AsText(path.front()), {path.begin() + 1, path.end()}, std::move(value), std::move(location)};
}

ValueOverride ValueOverride::ParseFlag(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("--set needs INSTALL.path=VALUE, as in linux.minRunners=5, not " +
                     Quote(text));
  }
  const std::string_view value = text.substr(equals + 1);
  return Parse(text.substr(0, equals), value.empty() ? Json("") : ParseYamlValue(value, "--set"),
               {"--set"});
}

bool ValueOverride::Overlaps(std::string_view other) const {
  std::string own;
  for (const Json& part : path) own += (part.is_string() ? AsText(part) : Dump(part)) + ".";
  const std::string theirs = ReplaceAll(ReplaceAll(other, "[", "."), "]", "") + ".";
  return own.starts_with(theirs) || theirs.starts_with(own);
}

void ValueOverride::ApplyTo(Json& values) const {
  Json* place = &values;
  for (const Json& part : path) {
    if (part.is_string() ? !place->is_object() : !place->is_array()) *place = nullptr;
    place = part.is_string() ? &(*place)[AsText(part)] : &(*place)[AsInt(part)];
  }
  if (value.is_object() && place->is_object()) {
    MergeValues(*place, value);
  } else {
    *place = value;
  }
}

}  // namespace arcsim::sim
