#include "controller/releases/all_traits.h"

#include <gtest/gtest.h>

namespace arcsim::releases {
namespace {

// `arcsim bisect` prints it for the release at which the trait changes.
TEST(AllTraitsTest, EachBoundOfATraitNamesAReleaseAndItsPullRequest) {
  for (const ListedTrait& trait : AllTraits()) {
    for (const Change& bound : {trait.info.releases.first, trait.info.releases.end}) {
      if (bound.version.empty()) continue;
      EXPECT_TRUE(IsKnownVersion(bound.version)) << trait.info.name;
      EXPECT_GT(bound.pull_request, 0) << trait.info.name;
    }
  }
}

}  // namespace
}  // namespace arcsim::releases
