#include "controller/charts/testing.h"

namespace arcsim::charts {
namespace {

using testing::StartsWith;

// A scale set in a cluster that has a controller for each of these values.
Installation AmongControllers(const Strings& controllers) {
  Installation scale_set = ScaleSetWith("controllerServiceAccount: null");
  for (const std::string& values : controllers) {
    for (const Json& object : RenderByName(ControllerWith(values))) {
      if (Text(object, "kind") == "Deployment") scale_set.deployments.push_back(Share(object));
    }
  }
  return scale_set;
}

Json BoundAccount(const Installation& scale_set) {
  return At(RenderByName(scale_set), "RoleBinding/linux-gha-rs-manager", "subjects");
}

TEST(ControllerLookupTest, ItFindsTheOnlyController) {
  EXPECT_EQ(BoundAccount(AmongControllers({"serviceAccount: {name: robot}"})),
            Yaml("[{kind: ServiceAccount, name: robot, namespace: arc-systems}]"));
}

TEST(ControllerLookupTest, ItFindsTheControllerThatWatchesItsNamespace) {
  EXPECT_EQ(BoundAccount(AmongControllers(
                {"{fullnameOverride: ours, flags: {watchSingleNamespace: arc-runners}}",
                 "{fullnameOverride: theirs, flags: {watchSingleNamespace: other}}"})),
            Yaml("[{kind: ServiceAccount, name: ours, namespace: arc-systems}]"));
}

TEST(ControllerLookupTest, ItLooksUpOnlyWhatIsNotGiven) {
  Installation scale_set = AmongControllers({"{}"});
  scale_set.values["controllerServiceAccount"]["name"] = "given";
  EXPECT_EQ(BoundAccount(scale_set),
            Yaml("[{kind: ServiceAccount, name: given, namespace: arc-systems}]"));
}

TEST(ControllerLookupTest, ItRefusesToGuess) {
  const std::string elsewhere = "flags: {watchSingleNamespace: other}";
  EXPECT_THAT(RefusalOf(AmongControllers({})), StartsWith("No gha-rs-controller deployment found"));
  EXPECT_THAT(RefusalOf(AmongControllers({"{}", "{}"})), StartsWith("More than one"));
  EXPECT_THAT(RefusalOf(AmongControllers({"{}", elsewhere})), StartsWith("Found both"));
  EXPECT_THAT(RefusalOf(AmongControllers({elsewhere})),
              StartsWith("No gha-rs-controller deployment that watch this namespace"));
}

}  // namespace
}  // namespace arcsim::charts
