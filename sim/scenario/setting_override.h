#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/settings.h"

// Overrides of a scenario's own settings, such as cluster.nodes[0].max or timings.imagePull. They
// are ValueOverrides whose `install` is the name of the section.
namespace arcsim::sim {

// Whether it is `cluster`, `timings` or `github`.
bool IsOverridableSection(std::string_view name);

// A section as it is written for a variant: the scenario's entries, and the variant's over them.
Json WrittenSection(const std::string& name, const Node& root, const std::optional<Node>& variant);

// `settings` has already read `root` and `variant`. An item of a list may be picked by its `name`,
// as in cluster.nodes.runners.max. Throws InputError.
void ApplySettingOverrides(const std::vector<ValueOverride>& overrides, const Node& root,
                           const std::optional<Node>& variant, Settings& settings);

}  // namespace arcsim::sim
