#pragma once

#include <string_view>

#include "controller/charts/definition.h"
#include "core/kube/object.h"

namespace arcsim::charts {

// The labels by which the controller chart's Deployment makes itself known to the scale-set chart.
inline constexpr std::string_view kPartOfLabel = "app.kubernetes.io/part-of";
inline constexpr std::string_view kControllerApp = "gha-rs-controller";
inline constexpr std::string_view kAccountNameLabel =
    "actions.github.com/controller-service-account-name";
inline constexpr std::string_view kAccountNamespaceLabel =
    "actions.github.com/controller-service-account-namespace";
inline constexpr std::string_view kWatchedNamespaceLabel =
    "actions.github.com/controller-watch-single-namespace";

// The account of the controller that will serve a scale set. What `controllerServiceAccount` does
// not give comes from the cluster's Deployments.
Result<kube::Key> FindControllerAccount(const Context& context);

}  // namespace arcsim::charts
