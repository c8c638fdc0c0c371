#include "sim/scenario/load.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

// A scenario with no variants has one, with no name and no overrides.
struct Variant {
  std::string name;
  std::optional<Node> overrides;
};

std::vector<Variant> ReadVariants(const Node& root) {
  const std::optional<Node> written = root.Find("variants");
  if (!written) return {Variant{}};
  std::vector<Variant> variants;
  for (const Node& entry : written->Entries()) {
    variants.push_back({entry.key()});
    if (entry.json().is_null()) continue;
    entry.AllowOnly(Settings::Keys());
    variants.back().overrides = entry;
  }
  if (variants.empty()) written->Fail("`variants` is empty; name one, or leave the key out");
  return variants;
}

bool RunsIn(const Node& step, const std::string& variant, const std::vector<Variant>& variants) {
  const std::optional<Node> only = step.Find("only");
  if (!only) return true;
  Strings names;
  for (const Variant& known : variants) {
    if (!known.name.empty()) names.push_back(known.name);
  }
  bool runs = false;
  for (const Node& name : only->OneOrMore())
    runs = name.ToChoice(names, "variant") == variant || runs;
  return runs;
}

// An override that no variant can use is a misspelling.
void CheckOverridesAreUsed(const std::vector<ValueOverride>& overrides, const Strings& installs) {
  for (const ValueOverride& value : overrides) {
    if (std::ranges::find(installs, value.install) != installs.end()) continue;
    throw InputError(value.location, fmt::format("no step installs {}{}", Quote(value.install),
                                                 Suggestion(value.install, installs)));
  }
}

std::string OnlyLegacyChart(const std::vector<HelmRelease>& releases) {
  std::string version;
  for (const HelmRelease& release : releases) {
    if (!release.chart) continue;
    if (release.chart != charts::Chart::kLegacy) return "";
    if (version.empty()) version = release.version;
  }
  return version;
}

}  // namespace

void RequireRelease(std::string_view flag, const std::string& release) {
  if (release.empty() || releases::IsKnownVersion(release)) return;
  throw InputError(fmt::format("{}: unknown release {}; expected one of {}", flag, Quote(release),
                               Join(releases::Versions(), ", ")));
}

Node ParseScenarioText(std::string_view text, const std::string& file) {
  std::vector<YamlDocument> documents = ParseYaml(text, file);
  if (documents.empty()) throw InputError({file, 1}, "the file is empty; a scenario needs `steps`");
  if (documents.size() > 1) {
    throw InputError({file, documents[1].lines.line},
                     "a second YAML document starts here, and a file holds one scenario");
  }
  return {std::move(documents.front()), file};
}

std::vector<Scenario> LoadScenario(const Node& root, const LoadOptions& options, FileCache& files) {
  const std::string file = root.location().file;
  const auto common_settings = [&](std::int64_t format) {
    Settings settings{.any_version = options.any_version,
                      .name = std::filesystem::path(file).stem().string()};
    ApplyFormat(format, settings.world);
    settings.world.timings = options.default_timings;
    settings.world.charts = options.charts;
    settings.Read(root);
    return settings;
  };
  // A later format may have keys that this one does not, so it is the first thing to say.
  const std::int64_t format = Settings::ReadFormat(root).value_or(1);
  const Settings common = common_settings(format);
  Strings keys = Settings::Keys();
  keys.insert(keys.end(), {"variants", "steps"});
  root.AllowOnly(keys);
  const std::vector<Node> steps = root.Require("steps").Items();
  const std::vector<Variant> variants = ReadVariants(root);

  std::vector<Scenario> scenarios;
  std::vector<ValueOverride> written_overrides;
  Strings installs;
  for (const Variant& variant : variants) {
    const auto own_format =
        variant.overrides ? Settings::ReadFormat(*variant.overrides) : std::nullopt;
    Settings settings = own_format ? common_settings(*own_format) : common;
    if (variant.overrides) settings.Read(*variant.overrides);
    std::ranges::copy(settings.overrides, std::back_inserter(written_overrides));
    std::ranges::copy(options.overrides, std::back_inserter(settings.overrides));
    settings.world.seed = options.seed.value_or(settings.world.seed);
    const bool pinned =
        options.releases.empty() || (variant.overrides && variant.overrides->Find("arc"));
    for (const std::string& release : pinned ? Strings{settings.arc} : options.releases) {
      Scenario scenario{.file = file, .variant = variant.name, .settings = settings};
      scenario.settings.arc = release;
      ScenarioBuilder builder{scenario, files};
      for (const Node& step : steps) {
        if (RunsIn(step, variant.name, variants)) ReadStep(step, builder);
      }
      scenario.legacy_chart = OnlyLegacyChart(builder.releases);
      std::ranges::copy(scenario.installs, std::back_inserter(installs));
      scenarios.push_back(std::move(scenario));
    }
  }
  CheckOverridesAreUsed(written_overrides, installs);
  return scenarios;
}

}  // namespace arcsim::sim
