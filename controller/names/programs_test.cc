#include "controller/names/programs.h"

#include <gtest/gtest.h>

namespace arcsim::names {
namespace {

TEST(ProgramsTest, TheControllerIsKnownByItsImageOrItsFlag) {
  const VersionedProgram controller{Program::kController, "0.13.1"};
  EXPECT_EQ(IdentifyProgram("mirror:5000/gha-runner-scale-set-controller:0.13.1", {}, {}),
            controller);
  EXPECT_EQ(IdentifyProgram("renamed:0.13.1", {"/manager"}, {"--auto-scaling-runner-set-only"}),
            controller);
  EXPECT_EQ(IdentifyProgram("gha-runner-scale-set-controller:0.13.1", {"sleep"}, {}), std::nullopt);
}

TEST(ProgramsTest, TheListenerIsKnownByItsCommand) {
  EXPECT_EQ(IdentifyProgram("gha-runner-scale-set-controller:0.13.1", {"/ghalistener"}, {}),
            (VersionedProgram{Program::kListener, "0.13.1"}));
}

TEST(ProgramsTest, TheLegacyControllerIsKnownByItsImage) {
  const auto legacy = [](const char* version) {
    return VersionedProgram{Program::kLegacyController, version};
  };
  EXPECT_EQ(IdentifyProgram("summerwind/actions-runner-controller:v0.19.0", {}, {}),
            legacy("0.19.0"));
  EXPECT_EQ(IdentifyProgram("mirror:5000/actions-runner-controller:v0.20.0@sha256:ab", {}, {}),
            legacy("0.20.0"));
  EXPECT_EQ(IdentifyProgram("summerwind/actions-runner-controller", {}, {}), legacy("latest"));
}

TEST(ProgramsTest, OtherImagesAreNotArc) {
  for (const char* image :
       {"summerwind/actions-runner:latest", "ghcr.io/actions-runner-controller/other:v1", ""}) {
    EXPECT_EQ(IdentifyProgram(image, {}, {}), std::nullopt) << image;
  }
}

TEST(ProgramsTest, OnlyADeploymentWithTheFlagReconcilesScaleSets) {
  const auto is_controller = [](const char* kind, const char* flag) {
    Json object = {{"kind", kind}};
    object["spec"]["template"]["spec"]["containers"].push_back(
        {{"image", kControllerImage}, {"args", Json::array({flag})}});
    return IsControllerDeployment(kube::Object(Share(std::move(object))));
  };
  EXPECT_TRUE(is_controller("Deployment", "--auto-scaling-runner-set-only"));
  EXPECT_FALSE(is_controller("Deployment", "--log-level=debug"));
  EXPECT_FALSE(is_controller("ReplicaSet", "--auto-scaling-runner-set-only"));
}

}  // namespace
}  // namespace arcsim::names
