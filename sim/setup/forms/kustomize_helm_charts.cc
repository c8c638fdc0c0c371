#include "sim/setup/forms/kustomize_helm_charts.h"

#include "sim/setup/arc_charts.h"
#include "sim/setup/forms/wrapper_chart.h"

namespace arcsim::setup {

void ReadKustomizeHelmChart(Reading& reading, const Node& chart, const Kustomization& kustomization,
                            const Origin& origin, const std::vector<PostRenderer>& chain) {
  const std::string& name = Text(chart.json(), "name");
  const std::string& home = Text(kustomization.settings.json(), "helmGlobals", "chartHome");
  const Path folder =
      reading.files.NormalPath(kustomization.folder / (home.empty() ? "charts" : home) / name);
  const bool is_local = !Has(chart.json(), "repo") && ChartHoldsArc(reading.files, folder);
  const std::optional<charts::Chart> known = ChartNamedBy(name);
  if (!known && !is_local) return;

  Install install =
      Install::DeclaredBy(chart, "kustomize helmCharts", known.value_or(charts::Chart::kScaleSet),
                          {origin.root, chart.location().file, origin.is_switched_off});
  // This is what `helm template` calls a release that has no name.
  install.name = chart.TextOr("releaseName", "release-name");
  install.ns = Text(chart.json(), "namespace");
  // The outermost namespace is the one that counts.
  for (const PostRenderer& step : chain) {
    const std::string& ns = Text(step.kustomization.json(), "namespace");
    if (!ns.empty()) install.ns = ns;
  }
  install.version = ScalarText(At(chart.json(), "version"));
  if (install.version.empty()) install.version = "*";
  install.looks_up = false;
  install.post_renderers = chain;

  const auto add_file = [&](const Node& entry) {
    reading.AddValuesFile(install, kustomization.folder / entry.ToText(), entry);
  };
  const std::optional<Node> file = NodeAt(chart, {"valuesFile"});
  const std::optional<Node> inline_values = NodeAt(chart, {"valuesInline"});
  const std::string mode = chart.TextOr("valuesMerge", "override");
  if (inline_values && mode == "merge") install.AddValues(*inline_values);
  if (file && !(inline_values && mode == "replace")) add_file(*file);
  if (inline_values && mode != "merge") install.AddValues(*inline_values);
  for (const Node& entry : ItemsAt(chart, {"additionalValuesFiles"})) add_file(entry);
  if (is_local) return ReadChartRelease(reading, folder, install);
  reading.AddInstall(std::move(install));
}

}  // namespace arcsim::setup
