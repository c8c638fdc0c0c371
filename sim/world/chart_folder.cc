#include "sim/world/chart_folder.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/charts/controller_lookup.h"
#include "controller/names/programs.h"
#include "core/base/text.h"
#include "sim/world/chart_path.h"
#include "sim/world/helm_template.h"

namespace arcsim::sim {
namespace {

// `helm template` has no cluster in which the chart could look the account up, so the built-in
// chart's lookup does that for it, and fails in the same cases.
Result<kube::Key> LookUpControllerAccount(const HelmRelease& release,
                                          const std::vector<SharedJson>& deployments) {
  const std::string& other_namespace = Text(release.values, "namespaceOverride");
  const charts::Installation installation{.deployments = deployments};
  return charts::FindControllerAccount(
      {.installation = installation,
       .values = release.values,
       .ns = other_namespace.empty() ? release.ns : other_namespace});
}

}  // namespace

bool ComesFromChartFolder(const std::string& folder, const HelmRelease& release) {
  return !folder.empty() && release.chart_path.empty() && release.chart != charts::Chart::kLegacy;
}

std::filesystem::path FindInChartFolder(const std::string& folder, const HelmRelease& release,
                                        const Location& location) {
  static const RE2 image_tag(R"(\w[\w.-]{0,127})");
  if (!RE2::FullMatch(release.version, image_tag)) {
    throw InputError(location,
                     fmt::format("--charts: the version {} becomes the tag of ARC's image, so it "
                                 "can have only up to 128 letters, digits, _, . and -, and cannot "
                                 "start with . or -",
                                 Quote(release.version)));
  }
  const std::filesystem::path parent = ReplaceAll(folder, "{version}", release.version);
  std::error_code unknown;
  if (!std::filesystem::is_directory(parent, unknown)) {
    throw InputError(location, "--charts: there is no folder " + parent.string());
  }
  std::filesystem::path chart =
      parent / (release.chart == charts::Chart::kController ? names::kControllerChart
                                                            : names::kScaleSetChart);
  if (!std::filesystem::is_regular_file(chart / "Chart.yaml", unknown)) {
    throw InputError(location, fmt::format("--charts: there is no {}; give the folder that is "
                                           "called `charts` in ARC's repository",
                                           (chart / "Chart.yaml").string()));
  }
  return chart;
}

Result<charts::Manifests> RenderFromChartFolder(const std::string& folder, HelmRelease release,
                                                const std::vector<SharedJson>& deployments) {
  release.chart_path = FindInChartFolder(folder, release);
  if (release.chart == charts::Chart::kScaleSet) {
    ARCSIM_ASSIGN(const kube::Key account, LookUpControllerAccount(release, deployments));
    release.values["controllerServiceAccount"] = {{"name", account.name},
                                                  {"namespace", account.ns}};
  } else if (const Json& tag = At(release.values, "image", "tag");
             tag.is_null() || tag == Json("")) {
    // The image's tag chooses the program that runs. By default it is the chart's appVersion, which
    // on a branch is still the last release. The version label, which ARC compares with its own
    // build.Version, does not depend on the tag.
    MergeValues(release.values, {{"image", {{"tag", release.version}}}});
  }
  return HelmTemplate(release, "--charts");
}

}  // namespace arcsim::sim
