#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "controller/charts/dropped_values.h"
#include "controller/charts/value_table.h"
#include "controller/releases/release.h"
#include "core/base/status.h"

namespace arcsim::charts {

enum class Chart { kController, kScaleSet, kLegacy };

// "controller", "scale-set" or "legacy".
std::optional<Chart> FindChart(std::string_view name);
const Strings& ChartNames();
// The versions that a chart can be rendered at, oldest first.
const Strings& VersionsOf(Chart chart);

struct Installation {
  Chart chart = Chart::kController;
  // Its version may have a suffix, as after `helm package --version` or under Flux.
  releases::Release release;
  std::string name;
  std::string ns;
  // The user's values, which go over the chart's defaults as in Helm.
  Json values = Json::object();
  // The cluster's Deployments, among which the scale-set chart looks for the controller.
  std::vector<SharedJson> deployments;
  // For templates. Render puts .Chart.Version here, and leaves .Chart.AppVersion in `release`.
  std::string chart_version;
};

// How the charts make a label of a version, which may have a + that a label may not.
std::string AsLabelValue(std::string_view text);

struct Manifests {
  // Shared between worlds, and built once per process.
  std::vector<SharedJson> crds;
  std::vector<Json> objects;
};

// The objects that upstream's chart renders for these values, or the error with which it fails.
Result<Manifests> Render(const Installation& requested);

// The values that this version of the chart never reads, and their dotted paths.
std::vector<UnreadValue> UnreadValues(const Installation& requested);
Strings IgnoredValues(const Installation& requested);

// The values whose keys the chart has, and which come to nothing in this installation.
std::vector<DroppedValue> DroppedValues(const Installation& requested);

// The dotted path of every key that a version of a chart reads.
Strings KnownValues(Chart chart, const releases::Release& release);

// What a version of the scale-set chart takes for containerMode.type.
Strings ContainerModes(const releases::Release& release);

}  // namespace arcsim::charts
