#include "controller/releases/release_name.h"

#include <gtest/gtest.h>

#include "controller/releases/release.h"

namespace arcsim::releases {
namespace {

TEST(ReleaseNameTest, LatestIsTheNewestReleaseAndNotTheDefault) {
  EXPECT_EQ(ResolveLatest("latest"), Versions().back());
  EXPECT_NE(ResolveLatest("latest"), kDefaultVersion);
  EXPECT_EQ(ResolveLatest("master"), "master");
}

TEST(ReleaseNameTest, OnlyASuffixThatHelmAcceptsIsTakenOff) {
  for (const char* version : {"0.9.3", "0.9.3+4fda46fd8c4e", "0.9.3-rc1", "0.9.3-rc.1+a.b-c"}) {
    EXPECT_EQ(WithoutSuffix(version), "0.9.3");
    EXPECT_TRUE(IsModelled(version));
  }
  for (const char* version : {"0.9.3+", "0.9.3-", "0.9.3_a", "0.9.3+a+b", "0.9+a", "my-branch"}) {
    EXPECT_EQ(WithoutSuffix(version), version);
    EXPECT_FALSE(IsModelled(version));
  }
}

TEST(ReleaseNameTest, TheNearestReleaseIsFoundByNumberAndNotBySpelling) {
  EXPECT_EQ(NearestRelease("0.8.3"), "0.9.0");
  EXPECT_EQ(NearestRelease("0.1.0"), "0.9.0");
  EXPECT_EQ(NearestRelease("0.10.9"), "0.10.1");
  EXPECT_EQ(NearestRelease("0.12.99999999999999999999"), "0.12.1");
  EXPECT_EQ(NearestRelease("v0.13.1"), "0.13.1");
  EXPECT_EQ(NearestRelease("0.11"), "0.11.0");
  EXPECT_EQ(NearestRelease("7.0.0+abc"), Versions().back());
  EXPECT_EQ(NearestRelease("master"), "");
}

}  // namespace
}  // namespace arcsim::releases
