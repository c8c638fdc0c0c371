#include "sim/commands/bisect/smallest_subsets.h"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

namespace arcsim::bisect {
namespace {

using ::testing::ElementsAre;

// A subset is enough if it holds all of any one of `causes`.
SmallestSubsets SearchFor(std::size_t count, const std::vector<Subset>& causes) {
  std::set<Subset> tried;
  return FindSmallestSubsets(count, [&](std::vector<Subset> candidates) {
    std::erase_if(candidates, [&](const Subset& candidate) {
      EXPECT_TRUE(tried.insert(candidate).second);
      return std::ranges::none_of(
          causes, [&](const Subset& cause) { return std::ranges::includes(candidate, cause); });
    });
    return candidates;
  });
}

TEST(SmallestSubsetsTest, EverySingleMemberThatIsEnoughIsFound) {
  const SmallestSubsets found = SearchFor(9, {{2}, {7}, {3, 4}});
  EXPECT_THAT(found.subsets, ElementsAre(Subset{2}, Subset{7}));
  EXPECT_TRUE(found.proven);
  EXPECT_THAT(SearchFor(1, {{0}}).subsets, ElementsAre(Subset{0}));
}

TEST(SmallestSubsetsTest, APairIsFoundEvenIfDeltaDebuggingEndsAtALargerSet) {
  const SmallestSubsets found = SearchFor(12, {{0, 11}, {6, 7, 8}});
  EXPECT_THAT(found.subsets, ElementsAre(Subset{0, 11}));
  EXPECT_TRUE(found.proven);
}

TEST(SmallestSubsetsTest, OnlyUpToThreeAreKnownToBeTheFewest) {
  for (const Subset& cause : {Subset{1, 8}, {0, 5, 10}, {0, 3, 4, 9}, {1, 2, 5, 7, 9, 10}}) {
    const SmallestSubsets found = SearchFor(11, {cause});
    EXPECT_THAT(found.subsets, ElementsAre(cause));
    EXPECT_EQ(found.proven, cause.size() <= 3);
  }
}

TEST(SmallestSubsetsTest, NothingIsFoundIfTheWholeSetIsNotEnough) {
  EXPECT_THAT(SearchFor(5, {}).subsets, ElementsAre());
  EXPECT_THAT(SearchFor(0, {{}}).subsets, ElementsAre());
}

}  // namespace
}  // namespace arcsim::bisect
