#pragma once

#include <string>
#include <vector>

#include "controller/charts/charts.h"
#include "controller/charts/value_table.h"
#include "controller/releases/chart_traits.h"

namespace arcsim::charts {

// What a chart renders from.
struct Context {
  const Installation& installation;
  releases::ChartTraits traits;
  // `merged` is the user's values over the defaults. `values` is the same, with null in place of
  // whatever this version of the chart does not read.
  Json merged;
  Json values;
  // Where the objects go.
  std::string ns;

  template <class... Keys>
  const Json& value(const Keys&... keys) const {
    return At(values, keys...);
  }
};

// One built-in chart.
struct Definition {
  Json (*defaults)(const releases::Release&);
  ValueTable (*table)(const releases::Release&);
  Result<Manifests> (*render)(const Context&);
};

Definition ControllerChart();
Definition ScaleSetChart();
Definition LegacyChart();

// The versions of the legacy chart, oldest first.
const Strings& LegacyChartVersions();

}  // namespace arcsim::charts
