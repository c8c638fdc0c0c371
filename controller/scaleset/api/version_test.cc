#include "controller/scaleset/api/version.h"

#include <gmock/gmock.h>

namespace arcsim::scaleset {
namespace {

TEST(VersionTest, OnlyMajorAndMinorMustAgree) {
  for (const char* version : {"0.14", "0.14.0", "0.14.9-rc1"}) {
    EXPECT_TRUE(SameMinorVersion(version, "0.14.2")) << version;
  }
  for (const char* version :
       {"", "0", "0.13.2", "1.14.2", "v0.14.2", "0.014.2", "0.14.", "0.14-rc"}) {
    EXPECT_FALSE(SameMinorVersion(version, "0.14.2")) << version;
  }
  EXPECT_TRUE(SameMinorVersion("1", "1.0.5"));
  EXPECT_FALSE(SameMinorVersion("latest", "latest"));
}

}  // namespace
}  // namespace arcsim::scaleset
