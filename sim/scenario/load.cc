#include "sim/scenario/load.h"

#include <fmt/format.h>

#include "controller/releases/release_name.h"
#include "core/base/pasted_text.h"
#include "core/base/text.h"
#include "sim/scenario/setting_override.h"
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

// The versions that a variant with these settings is to run on.
Strings VersionsToRun(const Variant& variant, const Settings& settings,
                      const LoadOptions& options) {
  const bool has_own = variant.overrides && variant.overrides->Find("arc");
  if (options.releases.empty() || (has_own && !options.replaces_every_arc)) return {settings.arc};
  const std::string suffix = options.replaces_every_arc
                                 ? settings.arc.substr(releases::WithoutSuffix(settings.arc).size())
                                 : "";
  Strings versions;
  for (const std::string& name : options.releases)
    versions.push_back(releases::ResolveLatest(name) + suffix);
  return versions;
}

void ReadSteps(const std::vector<Node>& steps, const std::vector<Variant>& variants,
               FileCache& files, Scenario& scenario) {
  ScenarioBuilder builder{scenario, files};
  try {
    scenario.settings.RequirePlayable(scenario.settings.arc, scenario.settings.arc_location);
    for (Node step : steps) {
      step.set_labels_ignore_case(scenario.settings.check_rules.labels_ignore_case);
      if (RunsIn(step, scenario.variant, variants)) ReadStep(step, builder);
    }
  } catch (const releases::UnknownRelease& unknown) {
    scenario.refusal = InputError(unknown.location(), unknown.cause());
  }
  for (const HelmRelease& release : builder.releases) {
    scenario.helm_inputs.push_back(
        {{"name", release.name}, {"namespace", release.ns}, {"values", release.values}});
  }
  scenario.legacy_chart = OnlyLegacyChart(builder.releases);
}

bool IsRefused(const Scenario& scenario) { return scenario.refusal.has_value(); }

std::vector<Scenario> ReadScenarios(const Node& root, const LoadOptions& options,
                                    FileCache& files) {
  const std::string file = root.location().file;
  const auto common_settings = [&](std::int64_t format) {
    Settings settings{.any_version = options.any_version,
                      .name = std::filesystem::path(file).stem().string()};
    ApplyFormat(format, settings.world);
    settings.check_rules = CheckRulesOf(format);
    settings.world.timings = options.default_timings;
    settings.world.charts = options.charts;
    settings.Read(root);
    return settings;
  };
  // A later format may have keys that this one does not, so an unknown format is reported before
  // any unknown key.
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
    ApplySettingOverrides(options.setting_overrides, root, variant.overrides, settings);
    std::ranges::copy(settings.overrides, std::back_inserter(written_overrides));
    std::ranges::copy(options.overrides, std::back_inserter(settings.overrides));
    settings.world.seed = options.seed.value_or(settings.world.seed);
    for (const std::string& version : VersionsToRun(variant, settings, options)) {
      Scenario scenario{.file = file, .variant = variant.name, .settings = settings};
      scenario.settings.arc = version;
      ReadSteps(steps, variants, files, scenario);
      std::ranges::copy(scenario.installs, std::back_inserter(installs));
      scenarios.push_back(std::move(scenario));
      if (IsRefused(scenarios.back())) break;
    }
  }
  // An override may be meant for an install that a refused variant did not get to.
  if (std::ranges::none_of(scenarios, IsRefused))
    CheckOverridesAreUsed(written_overrides, installs);
  return scenarios;
}

LineTree LinesOf(const Node& node, std::string key = "") {
  LineTree lines{std::move(key), node.location().line};
  if (node.json().is_object()) {
    for (const Node& entry : node.Entries()) lines.parts.push_back(LinesOf(entry, entry.key()));
  } else if (node.json().is_array()) {
    for (const Node& item : node.Items()) lines.parts.push_back(LinesOf(item));
  }
  return lines;
}

}  // namespace

void RequireRelease(std::string_view flag, const std::string& release) {
  if (release.empty() || releases::IsModelled(releases::ResolveLatest(release))) return;
  throw releases::UnknownRelease({std::string(flag)}, release);
}

std::string ReadReleaseFlag(std::string_view flag, const std::string& release,
                            const LoadOptions& options) {
  if (!options.any_version) RequireRelease(flag, release);
  return releases::ResolveLatest(release);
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

std::vector<Scenario> LoadVariants(const Node& root, const LoadOptions& options, FileCache& files) {
  try {
    return ReadScenarios(root, options, files);
  } catch (const InputError& error) {
    // A key that is indented with pasted spaces leaves the key above it empty, so the error may be
    // one line above the pasted text.
    const Location& place = error.location();
    if (place.file != root.location().file) throw;
    for (const InputError& pasted : FindPastedText({root.json(), LinesOf(root)}, place.file)) {
      if (pasted.location().line == place.line || pasted.location().line == place.line + 1)
        throw InputError(pasted.location(), fmt::format("{} ({})", pasted.cause(), error.cause()));
    }
    throw;
  }
}

std::vector<Scenario> LoadScenario(const Node& root, const LoadOptions& options, FileCache& files) {
  std::vector<Scenario> scenarios = LoadVariants(root, options, files);
  const std::optional<InputError>& first = scenarios.front().refusal;
  if (first && std::ranges::all_of(scenarios, IsRefused)) throw InputError(*first);
  return scenarios;
}

}  // namespace arcsim::sim
