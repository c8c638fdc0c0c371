#include "core/base/text.h"

#include <gtest/gtest.h>

namespace arcsim {
namespace {

TEST(TextTest, SplitKeepsEmptyParts) {
  EXPECT_EQ(Split("a,,b,", ','), (Strings{"a", "", "b", ""}));
  EXPECT_EQ(Split("", ','), Strings{});
}

TEST(TextTest, QuotesAsGoDoes) { EXPECT_EQ(Quote("a\"b\n\x01"), R"("a\"b\n\x01")"); }

TEST(TextTest, SuggestsOnlyWhatIsNear) {
  const Strings keys = {"within", "count", "knownFailure"};
  EXPECT_EQ(NearestSpelling("wihtin", keys), "within");
  EXPECT_EQ(NearestSpelling("known_failure", keys), "knownFailure");
  EXPECT_EQ(Suggestion("cuont", keys), R"(; did you mean "count"?)");
  EXPECT_EQ(Suggestion("timeout", keys), "; expected one of within, count, knownFailure");
}

}  // namespace
}  // namespace arcsim
