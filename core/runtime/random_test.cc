#include "core/runtime/random.h"

#include <numeric>

#include <gtest/gtest.h>

namespace arcsim {
namespace {

std::vector<double> SortedSeconds(const Delay& delay) {
  Random random(7);
  std::vector<double> samples(20'000);
  for (double& sample : samples) sample = ToSeconds(delay.Sample(random));
  std::ranges::sort(samples);
  return samples;
}

TEST(RandomTest, GivesSplitMix64sPublishedSequence) {
  Random random(1234567);
  EXPECT_EQ(random.Next(), 6457827717110365317U);
  EXPECT_EQ(random.Next(), 3203168211198807973U);
}

TEST(RandomTest, DelaysHaveTheShapeAskedFor) {
  const std::vector<double> uniform = SortedSeconds(Delay::Uniform(2s, 4s));
  EXPECT_NEAR(uniform.front(), 2, 0.01);
  EXPECT_NEAR(uniform.back(), 4, 0.01);

  const std::vector<double> log_normal = SortedSeconds(Delay::LogNormal(10s, 30s));
  EXPECT_NEAR(log_normal[10'000], 10, 0.3);
  EXPECT_NEAR(log_normal[19'000], 30, 1);

  for (const Delay& delay : {Delay::Exponential(5s), Delay::LogNormal(4s, 9s), Delay(5s)}) {
    const std::vector<double> samples = SortedSeconds(delay);
    EXPECT_NEAR(std::reduce(samples.begin(), samples.end()) / 20'000, ToSeconds(delay.Mean()), 0.1);
  }
}

}  // namespace
}  // namespace arcsim
