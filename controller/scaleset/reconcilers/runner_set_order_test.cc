#include "controller/scaleset/reconcilers/runner_set_order.h"

#include <gtest/gtest.h>

namespace arcsim::scaleset {
namespace {

RunnerSet SetMadeAt(const std::string& name, int second, int version) {
  const Json metadata = {{"name", name},
                         {"creationTimestamp", "2026-01-01T00:00:0" + std::to_string(second) + "Z"},
                         {"resourceVersion", std::to_string(version)}};
  return RunnerSet(kube::Object(Share({{"metadata", metadata}})));
}

int TimesFirstIn8000(const std::string& name, const std::vector<RunnerSet>& sets, Random* random) {
  RunnerSetOrder order;
  int times = 0;
  for (int pass = 0; pass < 8000; ++pass) {
    if (order.NewestFirst(sets, random).front().name() == name) ++times;
  }
  return times;
}

TEST(RunnerSetOrderTest, ASetOfALaterSecondIsAlwaysTheNewest) {
  Random random(1);
  EXPECT_EQ(TimesFirstIn8000("b", {SetMadeAt("a", 1, 9), SetMadeAt("b", 2, 10)}, &random), 8000);
}

TEST(RunnerSetOrderTest, TheSecondOfTwinsIsTheNewestInOnePassOfEight) {
  const std::vector twins = {SetMadeAt("a", 1, 10), SetMadeAt("b", 1, 9)};
  Random random(1);
  EXPECT_NEAR(TimesFirstIn8000("a", twins, &random), 1000, 100);
  EXPECT_EQ(TimesFirstIn8000("a", twins, nullptr), 0);
}

TEST(RunnerSetOrderTest, ASetKeepsItsSlotWhenItIsWrittenAgain) {
  RunnerSetOrder order;
  order.NewestFirst({SetMadeAt("b", 1, 9)}, nullptr);
  const std::vector twins = {SetMadeAt("a", 1, 10), SetMadeAt("b", 1, 11)};
  EXPECT_EQ(order.NewestFirst(twins, nullptr).front().name(), "b");
}

}  // namespace
}  // namespace arcsim::scaleset
