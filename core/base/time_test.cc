#include "core/base/time.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace arcsim {
namespace {

TEST(TimeTest, ReadsDurations) {
  EXPECT_EQ(ParseDuration("1m30s"), 90s);
  EXPECT_EQ(ParseDuration("250ms"), 250ms);
  EXPECT_EQ(ParseDuration("1.5h"), 90min);
  EXPECT_EQ(ParseDuration("1d"), 24h);
  for (const char* wrong : {"", "5", "s", "-1s", "1x", "1 s", "1..2s", "1e3s"}) {
    EXPECT_EQ(ParseDuration(wrong), std::nullopt) << wrong;
  }
  EXPECT_GT(ParseDuration("99999999999999999999d99999999999999d"), 24h);
}

TEST(TimeTest, AFormattedDurationReadsBack) {
  EXPECT_EQ(FormatDuration(26h + 1500ms), "1d2h1.5s");
  EXPECT_TRUE(rc::check([] {
    const Duration duration = *rc::gen::inRange<std::int64_t>(0, 1'000'000'000) * 1ms;
    RC_ASSERT(ParseDuration(FormatDuration(duration)) == duration);
  }));
}

TEST(TimeTest, ReadsAndWritesRfc3339) {
  const Time time{1767225600s + 61s + 250ms};
  EXPECT_EQ(FormatTime(time), "2026-01-01T00:01:01Z");
  EXPECT_EQ(FormatTime(time, 6), "2026-01-01T00:01:01.250000Z");
  EXPECT_EQ(ParseTime("2026-01-01T01:31:01.25+01:30"), time);
  EXPECT_LT(ParseTime("0001-01-01T00:00:00Z").value_or(time), Time{});
  for (const char* wrong :
       {"", "2026-02-30T00:00:00Z", "2026-01-01 00:00:00Z", "2026-01-01T00:00:00"}) {
    EXPECT_EQ(ParseTime(wrong), std::nullopt) << wrong;
  }
}

}  // namespace
}  // namespace arcsim
