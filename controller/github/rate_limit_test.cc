#include "controller/github/rate_limit.h"

#include <gtest/gtest.h>

namespace arcsim::actions {
namespace {

Duration CooldownAfter(const Response& reply) {
  const Status failure = MarkIfRateLimited(Status::Error("no"), reply, Time() + 1000s);
  return CooldownOf(failure.WithContext("while calling"));
}

TEST(RateLimitTest, WaitsForRetryAfterThenForTheResetThenForAMinute) {
  const std::string reset = std::to_string(UnixSeconds(Time() + 1300s));
  Response reply{.code = 429, .headers = {{"x-ratelimit-reset", reset}}};
  EXPECT_EQ(CooldownAfter(reply), 60s);
  reply.headers.Set("x-ratelimit-remaining", "0");
  EXPECT_EQ(CooldownAfter(reply), 300s);
  reply.headers.Set("retry-after", "7");
  EXPECT_EQ(CooldownAfter(reply), 7s);
}

TEST(RateLimitTest, A403CountsOnlyWithASignOfALimit) {
  EXPECT_EQ(CooldownAfter({.code = 403, .text = "Resource not accessible"}), 0s);
  EXPECT_EQ(CooldownAfter({.code = 403, .text = "a Secondary Rate Limit"}), 60s);
  EXPECT_EQ(CooldownAfter({.code = 403, .headers = {{"retry-after", "5"}}}), 5s);
  EXPECT_EQ(CooldownAfter({.code = 503, .headers = {{"retry-after", "5"}}}), 0s);
}

}  // namespace
}  // namespace arcsim::actions
