#include <ranges>

#include <fmt/format.h>

#include "controller/releases/release_name.h"
#include "core/base/files.h"
#include "core/base/pasted_text.h"
#include "core/base/text.h"
#include "sim/scenario/ignored_values.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"
#include "sim/world/chart_folder.h"
#include "sim/world/chart_path.h"

namespace arcsim::sim {
namespace {

// As in Helm, the last of a repeated key wins, and pasted characters are part of the text.
void MergeValuesFile(Json& values, const std::string& file, Strings& notes) {
  std::vector<LineTree> repeats;
  for (YamlDocument& document : ParseYaml(ReadFile(file), file, &repeats)) {
    for (const InputError& pasted : FindPastedText(document, file))
      notes.emplace_back(pasted.what());
    MergeValues(values, Node(std::move(document), file).ToMap());
  }
  for (const LineTree& repeat : repeats) {
    notes.push_back(fmt::format("{}:{}: the key {} is repeated, and Helm takes only the last", file,
                                repeat.line, Quote(repeat.key)));
  }
}

// The files in order, and then `values` over them.
Json ReadValues(const Node& node, ScenarioBuilder& builder) {
  Json values = Json::object();
  if (const auto files = node.Find("valuesFiles")) {
    for (const Node& file : files->OneOrMore())
      MergeValuesFile(values, builder.PathOf(file).string(), builder.scenario.notes);
  }
  if (Has(node.json(), "values")) MergeValues(values, node.Require("values").ToMap());
  return values;
}

std::filesystem::path ReadChartPath(const Node& chart, const ScenarioBuilder& builder) {
  const std::string name = chart.ToText();
  const auto folder = std::filesystem::path(builder.scenario.file).parent_path();
  std::error_code unknown;
  if (!Contains(name, "/") && !std::filesystem::exists(folder / name, unknown)) {
    chart.ToChoice(charts::ChartNames(), "chart");
  }
  return builder.PathOf(chart);
}

std::string ReadVersion(const Node& node, const HelmRelease& release, const Settings& settings) {
  const std::optional<Node> version = node.Find("version");
  if (!version) return "";
  if (!release.chart_path.empty())
    version->Fail("a chart given by its path has a version of its own");
  if (release.chart == charts::Chart::kLegacy) {
    const Strings& known = charts::VersionsOf(*release.chart);
    return AsText(version->json()) == releases::kLatest ? known.back()
                                                        : version->ToChoice(known, "release");
  }
  std::string named = Settings::ReadArcVersion(*version);
  settings.RequirePlayable(named, version->location());
  return named;
}

// Records the versions that a step chooses for itself, which `arc` therefore does not decide.
void RecordPinnedVersions(const Node& node, const HelmRelease& release, Scenario& scenario) {
  if (!release.chart || release.chart == charts::Chart::kLegacy) return;
  if (node.Find("version")) scenario.pinned_versions.insert(release.version);
  if (!release.chart_path.empty()) scenario.pinned_versions.insert(release.chart_path.string());
  const std::string& tag = Text(release.values, "image", "tag");
  if (release.chart == charts::Chart::kController && !tag.empty())
    scenario.pinned_versions.insert(tag);
}

// A chart that is missing from --charts is reported now, and not after the earlier steps have run.
void RequireChart(const Node& node, const HelmRelease& release, const Settings& settings) {
  if (!ComesFromChartFolder(settings.world.charts, release)) return;
  FindInChartFolder(settings.world.charts, release, node.location());
}

// The release that an `upgrade` or `uninstall` names, which an earlier step must install.
const HelmRelease& ReadInstalled(const Node& node, const ScenarioBuilder& builder) {
  const std::string name = node.Require("name").ToChoice(builder.scenario.installs, "install");
  const std::string ns = node.TextOr("namespace");
  for (const HelmRelease& release : builder.releases | std::views::reverse) {
    if (release.name == name && (ns.empty() || release.ns == ns)) return release;
  }
  node.Fail(fmt::format("no earlier step installs {} in {}", Quote(name), Quote(ns)));
}

std::vector<reports::Finding> IgnoredValuesToReport(const HelmRelease& release,
                                                    const Scenario& scenario) {
  if (!scenario.reports_ignored_values) return {};
  return IgnoredValueFindings(release, scenario.settings.world);
}

// Helm says nothing of a misspelt key, and a scenario would then quietly test something else.
void NoteIgnoredValues(StepContext& context, const std::vector<reports::Finding>& findings) {
  for (const reports::Finding& finding : findings) context.Note(finding.Message());
}

// Lays the overrides over the release's values, and warns of those from flags that come to nothing.
void ApplyOverrides(HelmRelease& release, Scenario& scenario) {
  const WorldOptions& world = scenario.settings.world;
  std::vector<const ValueOverride*> flags;
  for (const ValueOverride& value : scenario.settings.overrides) {
    if (value.install != release.name) continue;
    value.ApplyTo(release.values);
    if (value.IsFromFlag()) flags.push_back(&value);
  }
  if (flags.empty()) return;
  for (const reports::Finding& finding : IgnoredValueFindings(WithDefaults(release), world)) {
    const auto flag = std::ranges::find_if(
        flags, [&](const ValueOverride* value) { return value->Overlaps(IgnoredPath(finding)); });
    if (flag != flags.end()) scenario.flag_warnings.push_back({(*flag)->location, "", finding});
  }
}

Action ReadInstall(const Node& node, ScenarioBuilder& builder) {
  const Node chart = node.Require("chart");
  HelmRelease release{.chart = charts::FindChart(chart.ToText()),
                      .name = node.TextOr("name"),
                      .ns = node.TextOr("namespace"),
                      .values = ReadValues(node, builder)};
  if (!release.chart) {
    release.chart_path = ReadChartPath(chart, builder);
    release.chart = IdentifyChartAtPath(release.chart_path);
  }
  release.version = ReadVersion(node, release, builder.scenario.settings);
  if (release.version.empty()) {
    release.version = release.chart == charts::Chart::kLegacy
                          ? charts::VersionsOf(*release.chart).back()
                          : builder.scenario.settings.arc;
  }
  // Overrides go in before the default values, so that they can stand in for one.
  release.name = WithDefaults(release).name;
  ApplyOverrides(release, builder.scenario);
  release = WithDefaults(std::move(release));
  RequireChart(node, release, builder.scenario.settings);
  RecordPinnedVersions(node, release, builder.scenario);
  builder.scenario.installs.push_back(release.name);
  builder.releases.push_back(release);
  const auto ignored = IgnoredValuesToReport(release, builder.scenario);
  return [release, ignored](StepContext& context, kube::Client& client) {
    NoteIgnoredValues(context, ignored);
    ARCSIM_TRY(context.Await(context.helm().Install(client, release)));
    context.SetIgnoredValues({release.ns, release.name}, ignored);
    return Status();
  };
}

Action ReadUpgrade(const Node& node, ScenarioBuilder& builder) {
  const HelmRelease& release = ReadInstalled(node, builder);
  Helm::Upgrade upgrade{.version = ReadVersion(node, release, builder.scenario.settings),
                        .values = ReadValues(node, builder)};
  if (const auto chart = node.Find("chart")) upgrade.chart_path = builder.PathOf(*chart);
  HelmRelease changes = release;
  MergeValues(changes.values, upgrade.values);
  if (!upgrade.version.empty()) changes.version = upgrade.version;
  if (!upgrade.chart_path.empty()) changes.chart_path = upgrade.chart_path;
  RequireChart(node, changes, builder.scenario.settings);
  RecordPinnedVersions(node, changes, builder.scenario);
  const kube::Key key{node.TextOr("namespace"), release.name};
  const auto ignored = IgnoredValuesToReport(changes, builder.scenario);
  const auto fresh = NewlyIgnored(ignored, IgnoredValuesToReport(release, builder.scenario));
  builder.releases.push_back(changes);
  return
      [key, upgrade, ns = changes.ns, ignored, fresh](StepContext& context, kube::Client& client) {
        NoteIgnoredValues(context, fresh);
        ARCSIM_TRY(context.Await(context.helm().UpgradeRelease(client, key, upgrade)));
        context.SetIgnoredValues({ns, key.name}, ignored);
        return Status();
      };
}

Action ReadCrds(const Node& node, ScenarioBuilder& builder) {
  const Settings& settings = builder.scenario.settings;
  HelmRelease release = WithDefaults({.chart = charts::Chart::kController});
  release.version = ReadVersion(node, release, settings);
  if (release.version.empty()) release.version = settings.arc;
  RequireChart(node, release, settings);
  RecordPinnedVersions(node, release, builder.scenario);
  return [release](StepContext& context, kube::Client& client) -> Status {
    ARCSIM_ASSIGN(const charts::Manifests rendered,
                  RenderRelease(release, context.world().options(), {}));
    for (const SharedJson& crd : rendered.crds)
      ARCSIM_TRY(context.Await(context.world().applier().Apply(client, crd)));
    return {};
  };
}

Action ReadUninstall(const Node& node, ScenarioBuilder& builder) {
  const HelmRelease& release = ReadInstalled(node, builder);
  const kube::Key key{node.TextOr("namespace"), release.name};
  return [key, ns = release.ns](StepContext& context, kube::Client& client) {
    ARCSIM_TRY(context.Await(context.helm().Uninstall(client, key)));
    context.SetIgnoredValues({ns, key.name}, {});
    return Status();
  };
}

}  // namespace

std::vector<StepKind> ChartSteps() {
  const Json text = schema::Ref("text");
  const Json chart = schema::WithExamples(schema::Type("string"), charts::ChartNames());
  const Key version = {"version", schema::WithExamples(schema::Type("string"),
                                                       {std::string(releases::kDefaultVersion),
                                                        std::string(releases::kLatest)})};
  const Key values = {"values", schema::Type(Strings{"object", "null"})};
  const Key values_files = {"valuesFiles", schema::Ref("texts")};
  return {
      {.verb = "install",
       .keys = {{"chart", chart, kRequired},
                {"name", text},
                {"namespace", text},
                version,
                values,
                values_files},
       .read = ReadInstall,
       .makes_requests = true,
       .path_keys = {"chart", "valuesFiles"}},
      {.verb = "upgrade",
       .keys = {{"name", text, kRequired},
                {"namespace", text},
                {"chart", chart},
                version,
                values,
                values_files},
       .read = ReadUpgrade,
       .makes_requests = true,
       .path_keys = {"chart", "valuesFiles"}},
      {.verb = "applyCrds", .keys = {version}, .read = ReadCrds, .makes_requests = true},
      {.verb = "uninstall",
       .keys = {{"name", text, kRequired}, {"namespace", text}},
       .read = ReadUninstall,
       .makes_requests = true,
       .tears_down = true},
  };
}

}  // namespace arcsim::sim
