#include "sim/setup/assemble.h"

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "core/base/text.h"
#include "sim/scenario/ignored_values.h"
#include "sim/setup/clusters.h"
#include "sim/setup/forms/cluster_dump.h"
#include "sim/setup/other_objects.h"
#include "sim/setup/post_render.h"
#include "sim/setup/stand_ins.h"
#include "sim/setup/versions.h"

namespace arcsim::setup {
namespace {

// Flux puts the first twelve digits of an OCI chart's digest after its version.
constexpr std::string_view kStandInDigest = "+0123456789ab";

// Where the files do not say under which name or in which namespace the controller is installed,
// it runs as the account that the scale sets grant their rights to.
void FitControllerToAccount(std::vector<Install>& cluster, Setup& setup) {
  Install& controller = cluster.front();
  const auto with_account = std::ranges::find_if(
      cluster, [](const Install& install) { return ControllerAccountOf(install) != kube::Key(); });
  if (with_account == cluster.end() || controller.object != nullptr) return;
  const kube::Key account = ControllerAccountOf(*with_account);
  const bool moves = (controller.name_assumed || controller.ns.empty()) && !account.ns.empty();
  const bool renames = controller.name_assumed && !account.name.empty() &&
                       Text(controller.values, "serviceAccount", "name").empty();
  if (moves) controller.ns = account.ns;
  if (renames) sim::MergeValues(controller.values, {{"serviceAccount", {{"name", account.name}}}});
  if (!moves && !renames) return;
  setup.notes.push_back(fmt::format(
      "the files do not say where the controller runs, so it is moved to fit the "
      "account {} that {} "
      "names; make sure that yours has it",
      account.ToString(), with_account->LocationOf("controllerServiceAccount").ToString()));
}

void FillInDefaults(std::vector<Install>& cluster, const InventoryOptions& options) {
  const std::string& watched = WatchedNamespaceOf(cluster.front());
  const std::string ns = options.ns.empty() ? watched : options.ns;
  for (Install& install : cluster) {
    if (!install.is_controller() && install.ns.empty()) install.ns = ns;
    static_cast<sim::HelmRelease&>(install) = sim::WithDefaults(install);
  }
}

// Manifests cannot be rendered anew, so at another release only their tags and labels change.
void MoveManifestsToRelease(const std::vector<Install>& cluster, Setup& setup) {
  std::set<std::pair<std::string, std::string>> changes;
  for (const Install& install : cluster) {
    if (install.object == nullptr) continue;
    const std::string written = kube::Object(install.object).label(names::kVersionLabel);
    const std::string tag = setup.ImageTagOf(install.version);
    if (!written.empty() && written != tag && written != install.version)
      changes.emplace(written, tag);
  }
  for (const auto& [written, tag] : changes) {
    for (SharedJson& manifest : setup.manifests)
      manifest = Share(AtRelease(*manifest, written, tag));
    setup.notes.push_back(fmt::format(
        "the manifests are of ARC {}; only their image tags and version labels are changed to {}",
        written, tag));
  }
}

void AddRenderedObject(Reading& reading, const Install& install, Setup& setup) {
  Json object = AsDeclared(*install.object, setup.notes).value_or(*install.object);
  object["metadata"]["namespace"] = install.ns;
  setup.manifests.push_back(Share(ReadyToApply(reading, std::move(object), install.location)));
}

// `objects` are those that the cluster has so far, and gain the chart's.
void AddChart(Reading& reading, Install install, std::vector<kube::Object>& objects, Setup& setup) {
  // Only the controller's chart puts its version where a suffix can be refused.
  if (install.has_digest_suffix && install.is_controller() && setup.world.charts.empty() &&
      !Contains(install.version, "+")) {
    install.version += kStandInDigest;
    setup.notes.push_back(
        fmt::format("Flux adds the chart's digest to its version, so {} is installed as {}",
                    install.name, install.version));
  }
  // Where Helm only renders, it keeps no record of a release, so two may have one name.
  if (!install.looks_up && !setup.charts.empty() &&
      setup.charts.front().Title() == install.Title()) {
    install.values.emplace("runnerScaleSetName", install.name);
    install.name += "-scale-set";
  }
  StandInForVaultAndBlankCredentials(install, setup.notes);
  Result<charts::Manifests> rendered = RenderInstall(install, setup, objects);
  // One missing value should not hide every other mistake, so it is tried again with lookups.
  if (!rendered.ok() && !install.looks_up) {
    reading.AddError(ChartError(install, rendered.status()));
    install.looks_up = true;
    rendered = RenderInstall(install, setup, objects);
  }
  if (!rendered.ok()) throw ChartError(install, rendered.status());
  const std::optional<std::vector<Json>> changed = PostRender(reading, install, rendered->objects);
  for (const Json& object : changed ? *changed : rendered->objects) {
    Json placed = object;
    placed["metadata"].emplace("namespace", install.ns);
    objects.emplace_back(Share(std::move(placed)));
    if (changed) setup.manifests.push_back(objects.back().shared());
  }
  if (!changed) return setup.charts.push_back(std::move(install));
  for (const reports::Finding& ignored : sim::IgnoredValueFindings(install, setup.world))
    setup.warnings.push_back({install.LocationOf(sim::IgnoredPath(ignored)), "", ignored});
  setup.notes.push_back(
      fmt::format("kustomize changes what the chart renders for {}, so that is "
                  "applied as manifests",
                  install.Title()));
}

}  // namespace

std::optional<Setup> AssembleSetup(Reading& reading, std::vector<Install>& cluster,
                                   const InventoryOptions& options) {
  Setup setup{.world = options.world};
  FitControllerToAccount(cluster, setup);
  FillInDefaults(cluster, options);
  AssumeVersions(cluster);
  setup.release = cluster.front().version;
  AddOtherObjects(reading, cluster, setup);
  for (const Install& install : cluster) {
    if (install.object != nullptr) AddRenderedObject(reading, install, setup);
  }
  MoveManifestsToRelease(cluster, setup);

  std::vector<kube::Object> objects(setup.manifests.begin(), setup.manifests.end());
  std::size_t refused = 0;
  for (const Install& install : cluster) {
    if (install.object != nullptr) continue;
    try {
      AddChart(reading, install, objects, setup);
    } catch (const InputError& error) {
      reading.AddError(error);
      if (install.is_controller()) return std::nullopt;
      ++refused;
    }
  }
  if (refused > 0 && refused + 1 == cluster.size()) return std::nullopt;
  for (const kube::Object& object : objects) {
    if (IsScaleSet(object) && At(object.spec(), "maxRunners") == 0)
      setup.notes.push_back(
          fmt::format("{} has maxRunners 0, so no job is tried on it", object.name()));
  }
  AddAbsentRoles(cluster, setup);
  AddStandIns(setup);
  return setup;
}

}  // namespace arcsim::setup
