#include "sim/world/programs.h"

#include <gmock/gmock.h>

#include "core/base/input_error.h"

namespace arcsim::sim {
namespace {

std::string ArcImage(const std::string& suffix) {
  return "ghcr.io/actions/gha-runner-scale-set-controller" + suffix;
}

std::string BinaryOf(const cluster::Launch& launch) {
  const std::optional<ArcBinary> binary = FindArcBinary(launch);
  return !binary ? "none" : (binary->listener ? "listener " : "controller ") + binary->tag;
}

bool HasProgram(const cluster::Launch& launch) { return FindProgram(launch, {}, {}).has_value(); }

TEST(ProgramsTest, TheCommandChoosesBetweenTheControllerAndTheListener) {
  EXPECT_EQ(BinaryOf({ArcImage(":0.14.2")}), "controller 0.14.2");
  EXPECT_EQ(BinaryOf({ArcImage(":0.14.2"), {"/manager"}}), "controller 0.14.2");
  EXPECT_EQ(BinaryOf({ArcImage(":0.14.2"), {"/ghalistener"}}), "listener 0.14.2");
  EXPECT_EQ(BinaryOf({ArcImage(":0.14.2"), {"sleep"}}), "none");
}

TEST(ProgramsTest, TheTagIsNeitherARegistrysPortNorADigest) {
  EXPECT_EQ(BinaryOf({"example.com:5000/gha-runner-scale-set-controller"}), "controller latest");
  EXPECT_EQ(BinaryOf({ArcImage(":master@sha256:abc")}), "controller master");
}

TEST(ProgramsTest, ARenamedImageIsTheControllerOnlyWithItsFlag) {
  EXPECT_EQ(BinaryOf({"example.com/arc:0.13.0", {}, {"--auto-scaling-runner-set-only"}}),
            "controller 0.13.0");
  EXPECT_EQ(BinaryOf({"example.com/arc:0.13.0", {"/manager"}}), "none");
  EXPECT_EQ(BinaryOf({"summerwind/actions-runner-controller:v0.20.0", {"/manager"}}), "none");
}

TEST(ProgramsTest, OnlyModelledReleasesHaveAProgram) {
  for (const std::string& version : releases::Versions()) {
    EXPECT_TRUE(HasProgram({ArcImage(":" + version)})) << version;
  }
  for (const std::string& image : {ArcImage(":0.8.3"), ArcImage(":latest"), ArcImage(":0.14.2-rc1"),
                                   std::string("summerwind/actions-runner-controller:v0.1.0")}) {
    EXPECT_THAT([&] { HasProgram({image}); },
                ::testing::ThrowsMessage<InputError>(
                    ::testing::HasSubstr(image + " is not a release that arcsim models")));
  }
}

TEST(ProgramsTest, ARunnerIsKnownByItsCommandAndIsNeverAnInitContainer) {
  cluster::Launch launch{.image = "example.com/any",
                         .command = {"/home/runner/run.sh"},
                         .env = {{"ACTIONS_RUNNER_INPUT_JITCONFIG", "x"}}};
  EXPECT_TRUE(HasProgram(launch));
  launch.init = true;
  EXPECT_FALSE(HasProgram(launch));
  EXPECT_FALSE(HasProgram({"example.com/any"}));
}

}  // namespace
}  // namespace arcsim::sim
