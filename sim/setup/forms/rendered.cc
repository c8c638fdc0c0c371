#include "sim/setup/forms/rendered.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "sim/setup/forms/cluster_dump.h"

namespace arcsim::setup {
namespace {

// The chart binds its manager role to the controller's account.
Json AccountBoundIn(const Reading& reading, const Manifest& scale_set) {
  for (const Manifest& manifest : reading.manifests) {
    const Json& json = manifest.json();
    if (manifest.ns() == scale_set.ns() && !Items(json, "subjects").empty() &&
        Text(json, "metadata", "labels", names::kComponentLabel) == names::kManagerBindingComponent)
      return Items(json, "subjects").front();
  }
  return nullptr;
}

}  // namespace

void ReadRenderedInstalls(Reading& reading) {
  for (const Manifest& manifest : reading.manifests) {
    if (manifest.kind() != names::kScaleSets.kind && manifest.kind() != "Deployment") continue;
    const kube::Object object(Share(manifest.json()));
    const bool is_controller = names::IsControllerDeployment(object);
    // A scale set with no URL is a patch of one.
    if (!is_controller && !(IsScaleSet(object) && Has(object.spec(), "githubConfigUrl"))) continue;
    Install install = Install::DeclaredBy(
        manifest.node, IsFromACluster(object.json()) ? "dump of a cluster" : "manifests",
        is_controller ? charts::Chart::kController : charts::Chart::kScaleSet, manifest.origin);
    install.name = object.name();
    install.ns = object.ns();
    install.version = object.label(names::kVersionLabel);
    install.object = object.shared();
    if (is_controller) {
      install.values["flags"]["watchSingleNamespace"] = object.label(names::kWatchedNamespaceLabel);
    } else {
      for (const char* key : {"githubConfigUrl", "runnerGroup", "runnerScaleSetName"})
        install.values[key] = At(object.spec(), key);
      install.values["controllerServiceAccount"] = AccountBoundIn(reading, manifest);
    }
    reading.AddInstall(std::move(install));
  }
}

}  // namespace arcsim::setup
