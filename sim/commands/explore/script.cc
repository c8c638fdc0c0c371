#include "sim/commands/explore/script.h"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/yaml_writer/yaml_writer.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::explore {
namespace {

namespace fs = std::filesystem;

// Replaces each path in a step with what `rewrite` makes of it.
void RewritePaths(Json& step, const std::function<fs::path(const fs::path&)>& rewrite) {
  const auto rewrite_each = [&](Json& paths) {
    if (paths.is_string()) paths = rewrite(AsText(paths)).string();
    if (!paths.is_array()) return;
    for (Json& path : paths) {
      if (path.is_string()) path = rewrite(AsText(path)).string();
    }
  };
  const sim::StepKind& kind = sim::KindOfStep(step);
  Json& value = step[kind.verb];
  for (const std::string& key : kind.path_keys) {
    if (key == "chart" && charts::FindChart(Text(value, key))) continue;
    if (Json* paths = key.empty() ? &value : value.Find(key)) rewrite_each(*paths);
  }
}

// Merges a variant's settings in. A delay such as {min, max} replaces the old one as a whole.
void ApplyVariant(Json& settings, const Json& overrides) {
  for (const auto& [name, delay] : Entries(overrides, "timings"))
    settings["timings"][name] = nullptr;
  sim::MergeValues(settings, overrides);
}

// Writes the entries of `map`, one to a line, starting with those whose keys are in `first`.
void WriteEntries(YAML::Emitter& out, const Json& map, const Strings& first) {
  for (const std::string& key : first) {
    if (Has(map, key)) WriteYamlEntry(out, key, At(map, key));
  }
  for (const auto& [key, value] : AsEntries(map)) {
    if (std::ranges::count(first, key) == 0) WriteYamlEntry(out, key, value);
  }
}

}  // namespace

Script Script::Read(const fs::path& file, const std::string& variant,
                    const sim::LoadOptions& options) {
  const sim::Node root = sim::ParseScenarioText(ReadFile(file), file.string());
  sim::FileCache files;
  const auto scenarios = sim::LoadScenario(root, options, files);
  const auto chosen = variant.empty()
                          ? scenarios.begin()
                          : std::ranges::find(scenarios, variant, &sim::Scenario::variant);
  if (chosen == scenarios.end()) {
    Strings names;
    for (const sim::Scenario& scenario : scenarios) names.push_back(scenario.variant);
    std::erase(names, "");
    root.Fail(fmt::format("there is no variant {}{}", Quote(variant), Suggestion(variant, names)));
  }

  Script script{.settings = root.json(), .load_options = options};
  // The release and the seed go into the settings, where a trial can change them.
  script.load_options.releases.clear();
  script.load_options.seed.reset();
  ApplyVariant(script.settings, At(root.json(), "variants", chosen->variant));
  script.settings["arc"] = chosen->settings.arc;
  script.settings["seed"] = chosen->settings.world.seed;
  script.settings["name"] = chosen->settings.name;
  for (const char* key : {"variants", "steps", "description", "links", "tags"})
    script.settings.erase(key);
  for (const sim::Node& written : root.Require("steps").Items()) {
    const std::optional<sim::Node> only = written.Find("only");
    if (only && std::ranges::count(only->ToTexts(), chosen->variant) == 0) continue;
    Json& step = script.steps.emplace_back(written.json());
    step.erase("only");
    RewritePaths(step, [&](const fs::path& path) {
      return fs::absolute(file.parent_path() / path).lexically_normal();
    });
  }
  return script;
}

void Script::MakePathsRelativeTo(const fs::path& folder) {
  for (Json& step : steps) {
    RewritePaths(step, [&](const fs::path& path) { return fs::proximate(path, folder); });
  }
}

std::string Script::ToYaml() const {
  YAML::Emitter out;
  out << YAML::BeginMap;
  WriteEntries(out, settings, {"name", "description"});
  out << "steps" << YAML::BeginSeq;
  for (const Json& step : steps) {
    out << YAML::BeginMap;
    WriteEntries(out, step, {"name"});
    out << YAML::EndMap;
  }
  out << YAML::EndSeq << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

sim::Scenario Script::Load(sim::FileCache& files) const {
  return sim::LoadScenario(sim::ParseScenarioText(ToYaml(), "explored.yaml"), load_options, files)
      .front();
}

}  // namespace arcsim::explore
