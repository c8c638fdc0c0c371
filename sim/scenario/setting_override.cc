#include "sim/scenario/setting_override.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// A flag has no lines, so an error in its value names only the flag.
LineTree WithoutLines(const Json& value, std::string key = "") {
  LineTree lines{std::move(key)};
  for (const auto& [name, member] : AsEntries(value))
    lines.parts.push_back(WithoutLines(member, name));
  for (const Json& item : AsItems(value)) lines.parts.push_back(WithoutLines(item));
  return lines;
}

// An index past the end would add a node group with no limits, which would take every pod.
void ResolveItems(ValueOverride& value, const Json& section) {
  const Json* place = &section;
  std::string reached = value.install;
  for (Json& part : value.path) {
    if (part.is_string() && !place->is_array()) {
      reached += "." + AsText(part);
      place = &At(*place, AsText(part));
      continue;
    }
    Strings names;
    for (const Json& item : AsItems(*place)) names.push_back(Text(item, "name"));
    const std::int64_t index =
        part.is_string() ? std::ranges::find(names, AsText(part)) - names.begin() : AsInt(part);
    if (index >= std::ssize(names)) {
      throw InputError(value.location,
                       fmt::format("the scenario's {} has no item {}{}", reached, Dump(part),
                                   part.is_string() ? Suggestion(AsText(part), names)
                                                    : fmt::format("; it has {}", names.size())));
    }
    part = index;
    reached += fmt::format("[{}]", index);
    place = &AsItems(*place).at(index);
  }
}

}  // namespace

bool IsOverridableSection(std::string_view name) {
  return IsOneOf(name, {"cluster", "timings", "github"});
}

Json WrittenSection(const std::string& name, const Node& root, const std::optional<Node>& variant) {
  Json section = Json::object();
  for (const Json* layer : {&root.json(), variant ? &variant->json() : &root.json()}) {
    for (const auto& [key, value] : AsEntries(At(*layer, name))) section[key] = value;
  }
  return section;
}

void ApplySettingOverrides(const std::vector<ValueOverride>& overrides, const Node& root,
                           const std::optional<Node>& variant, Settings& settings) {
  if (overrides.empty()) return;
  // They are read together, since `min` and `max` may be valid only as a pair.
  Json sections = Json::object();
  for (ValueOverride value : overrides) {
    Json& section = sections[value.install];
    if (section.is_null()) section = WrittenSection(value.install, root, variant);
    ResolveItems(value, section);
    // As in a variant, a whole delay replaces another, which may have another shape.
    if (value.path.size() == 1) section.erase(AsText(value.path.front()));
    value.ApplyTo(section);
  }
  settings.Read(Node({sections, WithoutLines(sections)}, overrides.back().location.file));
}

}  // namespace arcsim::sim
