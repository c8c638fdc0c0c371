#include "sim/world/chart_path.h"

#include "controller/names/keys.h"
#include "controller/names/programs.h"
#include "core/base/files.h"
#include "core/base/yaml.h"
#include "sim/world/helm_template.h"

namespace arcsim::sim {
namespace {

// The account of the controller that watches just this namespace, or else of one that watches all.
Json ControllerAccount(const std::string& ns, const std::vector<SharedJson>& deployments) {
  Json account;
  for (const SharedJson& json : deployments) {
    const kube::Object deployment(json);
    const std::string& watched = deployment.label(names::kWatchedNamespaceLabel);
    if (!names::HasControllerLabel(deployment)) continue;
    if (watched != ns && !(watched.empty() && account.is_null())) continue;
    account = {{"name", deployment.label(names::kAccountNameLabel)},
               {"namespace", deployment.label(names::kAccountNamespaceLabel)}};
  }
  return account;
}

}  // namespace

std::optional<charts::Chart> IdentifyChartAtPath(const std::filesystem::path& path) {
  std::string name = path.filename().string();
  if (std::filesystem::is_directory(path)) {
    const std::filesystem::path file = path / "Chart.yaml";
    name = Text(ParseYamlValue(ReadFile(file), file.string()), "name");
  }
  if (name.starts_with(names::kControllerChart)) return charts::Chart::kController;
  if (name.starts_with(names::kScaleSetChart)) return charts::Chart::kScaleSet;
  return std::nullopt;
}

Result<charts::Manifests> RenderChartAtPath(HelmRelease release,
                                            const std::vector<SharedJson>& deployments) {
  if (release.chart == charts::Chart::kScaleSet &&
      !Has(release.values, "controllerServiceAccount")) {
    Json account = ControllerAccount(release.ns, deployments);
    if (!account.is_null()) release.values["controllerServiceAccount"] = std::move(account);
  }
  return HelmTemplate(release, "a chart given by its path");
}

}  // namespace arcsim::sim
