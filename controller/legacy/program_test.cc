#include "controller/legacy/program.h"

#include <gtest/gtest.h>

namespace arcsim::legacy {
namespace {

TEST(ProgramTest, TheImageNamesTheVersion) {
  EXPECT_EQ(VersionOfImage("summerwind/actions-runner-controller:v0.19.0"), "0.19.0");
  EXPECT_EQ(VersionOfImage("mirror:5000/actions-runner-controller:v0.20.0@sha256:ab"), "0.20.0");
  EXPECT_EQ(VersionOfImage("summerwind/actions-runner-controller"), "latest");
}

TEST(ProgramTest, OtherImagesAreNotTheController) {
  EXPECT_EQ(VersionOfImage("summerwind/actions-runner:latest"), std::nullopt);
  EXPECT_EQ(VersionOfImage("ghcr.io/actions-runner-controller/other:v0.20.0"), std::nullopt);
  EXPECT_EQ(VersionOfImage(""), std::nullopt);
}

}  // namespace
}  // namespace arcsim::legacy
