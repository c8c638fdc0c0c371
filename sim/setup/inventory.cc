#include "sim/setup/inventory.h"

#include <fmt/format.h>

#include "sim/setup/arc_charts.h"
#include "sim/setup/assemble.h"
#include "sim/setup/clusters.h"
#include "sim/setup/forms/rendered.h"
#include "sim/setup/install_values.h"
#include "sim/setup/repository.h"
#include "sim/setup/versions.h"

namespace arcsim::setup {
namespace {

bool IsDeployedScaleSet(const Install& install) {
  return !install.is_controller() && !install.origin.is_switched_off;
}

// If no scale set is deployed, those that are switched off are what the user means.
void SkipSwitchedOff(Reading& reading) {
  const bool skips = std::ranges::any_of(reading.installs, IsDeployedScaleSet);
  std::erase_if(reading.installs, [&](const Install& install) {
    if (!install.origin.is_switched_off) return false;
    reading.AddNote(fmt::format("{}: {} is {}, {} no kustomization lists it", install.location.file,
                                install.name, skips ? "skipped" : "checked",
                                skips ? "since" : "although"));
    return skips;
  });
}

// Several clusters often take the same install from one base.
void DropRepeatedInstalls(std::vector<Install>& installs) {
  std::set<std::string> seen;
  std::erase_if(installs, [&](const Install& install) {
    Json identity = {UpstreamName(*install.chart),
                     install.ns,
                     install.name,
                     install.version,
                     install.values,
                     install.object != nullptr ? *install.object : Json()};
    for (const PostRenderer& step : install.post_renderers)
      identity.push_back(step.kustomization.Without("resources").json());
    return !seen.insert(Dump(identity)).second;
  });
}

[[noreturn]] void FailForNothingToCheck(const Reading& reading) {
  for (const SourceFile* file : reading.files.listed()) {
    for (const Node& document : file->documents) {
      if (file->is_named) document.ToMap();
    }
  }
  std::string message =
      "nothing to check: there are no values of ARC's charts, no AutoscalingRunnerSet and no "
      "controller";
  for (const std::string& note : reading.notes) message += "; " + note;
  throw InputError(message);
}

reports::FoundInstall AsFound(const Install& install) {
  return {.chart = std::string(UpstreamName(*install.chart)),
          .ns = install.ns,
          .name = install.name,
          .version = install.version,
          .version_assumed = install.version_assumed,
          .form = install.form,
          .files = install.files};
}

void CountFiles(Reading& reading, Inventory& inventory) {
  for (const InputError& error : reading.errors) {
    if (IsFile(error.location().file)) reading.files.Get(error.location().file).matters = true;
  }
  inventory.files = reading.files.UnlistedPaths();
  std::vector<Path> used;
  for (const SourceFile* file : reading.files.listed()) {
    if (file->matters) used.push_back(file->path);
  }
  for (const SourceFile* file : reading.files.listed()) {
    const Path folder = FolderOf(file->path);
    const bool lists_one =
        !file->matters && file->path.stem() == "kustomization" &&
        std::ranges::any_of(used, [&](const Path& path) { return IsWithin(path, folder); });
    (file->matters || lists_one ? inventory.files : inventory.list.skipped_files)
        .push_back(file->path);
  }
}

void AddCluster(Reading& reading, std::vector<Install> installs, const InventoryOptions& options,
                Inventory& inventory) {
  // A flag names the version even of an install that arcsim supplies.
  for (Install& install : installs) {
    if (install.version.empty()) install.version = options.release;
  }
  std::optional<Setup> setup;
  reading.Try([&] { setup = AssembleSetup(reading, installs, options); });
  std::vector<reports::FoundInstall> found;
  for (const Install& install : installs) {
    found.push_back(AsFound(install));
    if (std::ranges::count(inventory.list.installs, found.back()) == 0)
      inventory.list.installs.push_back(found.back());
    if (!setup || !install.form.empty()) continue;
    setup->notes.push_back(fmt::format("no {} was {}, so one with default values is installed",
                                       install.is_controller() ? "controller" : "scale set",
                                       reading.errors.empty() ? "given" : "read"));
  }
  if (setup) inventory.clusters.push_back({*std::move(setup), std::move(found)});
}

}  // namespace

Inventory TakeInventory(const InventoryOptions& options) {
  Reading reading{.files = {options.paths, options.variables}, .variables = options.variables};
  ReadRepository(reading);
  ReadRenderedInstalls(reading);
  if (reading.installs.empty() && reading.errors.empty()) FailForNothingToCheck(reading);
  for (const Install& install : reading.installs) {
    for (const std::string& file : install.files) reading.files.Get(file).matters = true;
  }
  SkipSwitchedOff(reading);
  Inventory inventory;
  for (Install& install : std::exchange(reading.installs, {})) {
    try {
      if (install.object == nullptr) PrepareValues(reading, install);
      ResolveVersion(install, options);
      reading.installs.push_back(std::move(install));
    } catch (const InputError& error) {
      reading.AddError(error);
      inventory.list.installs.push_back(AsFound(install));
    }
  }
  DropRepeatedInstalls(reading.installs);

  const bool has_scale_set = !std::ranges::all_of(reading.installs, &Install::is_controller);
  if (!reading.installs.empty()) {
    for (std::vector<Install>& cluster : SortIntoClusters(reading)) {
      // A scale set of arcsim's own must never take the place of one that was not read.
      if (!has_scale_set && reading.errors.empty() && !reading.has_skipped_scale_set)
        cluster.push_back({{.chart = charts::Chart::kScaleSet}});
      AddCluster(reading, std::move(cluster), options, inventory);
    }
  }
  CountFiles(reading, inventory);
  inventory.errors = std::move(reading.errors);
  inventory.notes = std::move(reading.notes);
  inventory.warnings = std::move(reading.warnings);
  return inventory;
}

}  // namespace arcsim::setup
