#pragma once

#include <string>
#include <string_view>

#include "controller/charts/definition.h"
#include "core/kube/object.h"

// What the controller chart and the legacy chart share, as both began as Helm's starter chart.
namespace arcsim::charts {

// The values that the functions below read, but for topologySpreadConstraints, which not every
// version of the controller chart has.
ValueTable OperatorValues();

// `nameOverride`, or else `chart`.
std::string AppName(const Context& context, std::string_view chart);
// `fullnameOverride`, or else "RELEASE-APP", or just the release's name if that contains the app's.
std::string FullName(const Context& context, std::string_view chart);

// `image.repository` with `image.tag`, or else with `default_tag`.
std::string ManagerImage(const Context& context, std::string_view default_tag);

Json NewOperatorAccount(const Context& context, const kube::Key& key, const Json& labels);

// A Deployment whose pods have `pod_spec` and the user's labels, annotations and scheduling.
Json NewOperatorDeployment(const Context& context, const kube::Key& key, const Json& selector,
                           Json pod_metadata, Json pod_spec);

}  // namespace arcsim::charts
