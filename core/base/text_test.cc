#include "core/base/text.h"

#include <gtest/gtest.h>

#include "core/base/text_order.h"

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

TEST(TextTest, CompareTextOrdersAsStringsDo) {
  Strings texts;
  for (std::size_t size = 0; size < 20; ++size) {
    texts.emplace_back(size, 'm');
    for (std::size_t at = 0; at < size; ++at) {
      for (const char odd : {'\0', '\xe9'}) texts.emplace_back(size, 'm')[at] = odd;
    }
  }
  for (const std::string& a : texts) {
    for (const std::string& b : texts) ASSERT_TRUE(CompareText(a, b) == (a <=> b)) << a << " " << b;
  }
}

}  // namespace
}  // namespace arcsim
