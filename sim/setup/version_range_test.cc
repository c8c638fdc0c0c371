#include "sim/setup/version_range.h"

#include <gtest/gtest.h>

namespace arcsim::setup {
namespace {

TEST(VersionRangeTest, GivesTheNewestWithinEachFormOfRange) {
  const Strings versions = {"0.9.3", "0.10.0", "0.10.1", "0.12.1", "1.0.0", "1.2.0"};
  const StringMap newest = {{"*", "1.2.0"},
                            {"0.x", "0.12.1"},
                            {"0.10.*", "0.10.1"},
                            {"0.10", "0.10.1"},
                            {"~0.10.0", "0.10.1"},
                            {"^0.9.0", "0.9.3"},
                            {"^1.0.0", "1.2.0"},
                            {"~1", "1.2.0"},
                            {">=0.9.0, <0.12", "0.10.1"},
                            {">= 0.9.0-0 < 1.0.0", "0.12.1"},
                            {"<=0.10", "0.10.1"},
                            {"0.9 - 0.10.0", "0.10.0"},
                            {"0.9.x || 0.12.x", "0.12.1"},
                            {"<1 !=0.12.1", "0.10.1"},
                            {">1.2.0", ""}};
  for (const auto& [range, version] : newest)
    EXPECT_EQ(NewestInRange(range, versions), version) << range;
  for (const char* other : {"HEAD", "${VERSION}", "1.2.x.y"})
    EXPECT_EQ(NewestInRange(other, versions), std::nullopt) << other;
}

}  // namespace
}  // namespace arcsim::setup
