#include "controller/charts/charts.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/charts/definition.h"
#include "controller/charts/helm.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

Definition DefinitionOf(Chart chart) {
  if (chart == Chart::kController) return ControllerChart();
  return chart == Chart::kScaleSet ? ScaleSetChart() : LegacyChart();
}

Status CheckVersion(const Installation& installation) {
  const Strings& known = VersionsOf(installation.chart);
  const std::string& version = installation.release.version;
  if (std::ranges::find(known, version) != known.end()) return {};
  return Status::Error(fmt::format("the {} chart has no version {}; it has {}",
                                   ChartNames().at(static_cast<std::size_t>(installation.chart)),
                                   Quote(version), Join(known, ", ")));
}

// A suffix belongs to the chart's version alone. Its appVersion, and so the image, is the release.
Installation AtAppVersion(Installation installation) {
  installation.chart_version = installation.release.version;
  if (installation.chart != Chart::kLegacy) {
    installation.release.version = releases::WithoutSuffix(installation.release.version);
  }
  return installation;
}

// Helm creates kinds in this order, and then all others.
std::pair<std::ptrdiff_t, std::string> InstallRank(const Json& object) {
  static const Strings kOrder = {
      "ServiceAccount", "Secret",      "ClusterRole", "ClusterRoleBinding",
      "Role",           "RoleBinding", "Service",     "Deployment"};
  return {std::ranges::find(kOrder, Text(object, "kind")) - kOrder.begin(),
          Text(object, "metadata", "name")};
}

}  // namespace

const Strings& ChartNames() {
  static const Strings kNames = {"controller", "scale-set", "legacy"};
  return kNames;
}

std::optional<Chart> FindChart(std::string_view name) {
  const auto found = std::ranges::find(ChartNames(), name);
  if (found == ChartNames().end()) return std::nullopt;
  return static_cast<Chart>(found - ChartNames().begin());
}

const Strings& VersionsOf(Chart chart) {
  return chart == Chart::kLegacy ? LegacyChartVersions() : releases::Versions();
}

std::string AsLabelValue(std::string_view text) { return ShortenName(ReplaceAll(text, "+", "_")); }

Result<Manifests> Render(const Installation& requested) {
  const Installation installation = AtAppVersion(requested);
  ARCSIM_TRY(CheckVersion(installation));
  const Definition chart = DefinitionOf(installation.chart);
  Json merged = MergeValues(chart.defaults(installation.release),
                            installation.values.is_null() ? Json::object() : installation.values);
  FilteredValues filtered = chart.table(installation.release).Filter(merged);
  ARCSIM_TRY(filtered.type_error);

  const Json& elsewhere = At(filtered.values, "namespaceOverride");
  std::string ns = IsSet(elsewhere) ? Print(elsewhere) : installation.ns;
  ARCSIM_ASSIGN(Manifests manifests,
                chart.render({.installation = installation,
                              .traits = releases::ChartTraitsOf(installation.release),
                              .merged = std::move(merged),
                              .values = std::move(filtered.values),
                              .ns = std::move(ns)}));
  std::ranges::sort(manifests.objects, {}, InstallRank);
  return manifests;
}

std::vector<UnreadValue> UnreadValues(const Installation& requested) {
  const Installation installation = AtAppVersion(requested);
  if (!CheckVersion(installation).ok()) return {};
  return DefinitionOf(installation.chart)
      .table(installation.release)
      .Filter(installation.values)
      .unread;
}

Strings IgnoredValues(const Installation& requested) {
  Strings paths;
  for (const UnreadValue& value : UnreadValues(requested)) paths.push_back(value.path());
  return paths;
}

std::vector<DroppedValue> DroppedValues(const Installation& requested) {
  const Installation installation = AtAppVersion(requested);
  if (installation.chart == Chart::kLegacy || !CheckVersion(installation).ok()) return {};
  const ValueTable table = DefinitionOf(installation.chart).table(installation.release);
  return FindDroppedValues({.installation = installation,
                            .traits = releases::ChartTraitsOf(installation.release),
                            .values = table.Filter(installation.values).values});
}

Strings KnownValues(Chart chart, const releases::Release& release) {
  return DefinitionOf(chart).table(release).Paths();
}

Strings ContainerModes(const releases::Release& release) {
  Strings modes = {"dind", "kubernetes"};
  if (releases::ChartTraitsOf(release).novolume_mode) modes.emplace_back("kubernetes-novolume");
  return modes;
}

}  // namespace arcsim::charts
