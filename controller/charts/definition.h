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
  // The user's values over the defaults, and the same once sifted through the chart's table.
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
