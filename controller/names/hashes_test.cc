#include "controller/names/hashes.h"

#include <gmock/gmock.h>

namespace arcsim::names {
namespace {

TEST(HashesTest, NamesHashAsInArc) {
  EXPECT_EQ(NameHash("arc-runners"), "754b578d");
  EXPECT_EQ(NameHash("arc-runners@@https://github.com/org"), "568f7466");
}

TEST(HashesTest, ContentHashIsALabelValueThatFollowsItsContent) {
  EXPECT_THAT(ContentHash("a"), testing::MatchesRegex("[4-9bcdf]{1,10}"));
  EXPECT_NE(ContentHash("a"), ContentHash("b"));
}

}  // namespace
}  // namespace arcsim::names
