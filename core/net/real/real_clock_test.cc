#include "core/net/real/real_clock.h"

#include <array>
#include <csignal>

#include <gmock/gmock.h>
#include <unistd.h>

#include "core/runtime/await.h"

namespace arcsim::net {
namespace {

using std::chrono::steady_clock;

TEST(RealClockTest, RunsTimersInOrderAtTheWallsPace) {
  const auto began = steady_clock::now();
  RealClock clock;
  Strings order;
  const Timer late = clock.After(30ms, [&] { order.emplace_back("late"); });
  const Timer early = clock.After(0ms, [&] { order.emplace_back("early"); });
  clock.RunFor(40ms);
  EXPECT_THAT(order, testing::ElementsAre("early", "late"));
  EXPECT_GE(steady_clock::now() - began, 40ms);
  EXPECT_LT(std::chrono::abs(clock.Now() - std::chrono::system_clock::now()), 5s);
}

TEST(RealClockTest, SettlingAlsoDoesTheWorkThatWorkCauses) {
  RealClock clock;
  std::vector<Time> times;
  Timer second;
  const Timer first = clock.After(0s, [&] {
    times.push_back(clock.Now());
    second = clock.After(0s, [&] { times.push_back(clock.Now()); });
  });
  clock.Settle();
  ASSERT_EQ(times.size(), 2U);
  EXPECT_EQ(times[0], times[1]);
}

TEST(RealClockTest, StartsVirtualAndGoesLiveFromWhereItStands) {
  RealClock clock(RealClock::Start::kVirtual);
  bool fired = false;
  const Timer timer = clock.After(48h + 20ms, [&] { fired = true; });
  clock.RunFor(48h);
  EXPECT_EQ(clock.Now(), VirtualClock::kEpoch + 48h);
  EXPECT_FALSE(fired);

  const auto began = steady_clock::now();
  clock.GoLive();
  while (!fired) clock.Step(Time::max());
  EXPECT_GE(steady_clock::now() - began, 20ms);
  EXPECT_LT(clock.Now(), VirtualClock::kEpoch + 49h);
}

TEST(RealClockTest, WorkThatNeverLetsTimePassIsAnError) {
  RealClock clock;
  Timer timer;
  std::function<void()> again = [&] { timer = clock.After(0s, again); };
  again();
  EXPECT_THROW(clock.Settle(), SpinError);
}

TEST(RealClockTest, WaitsForADescriptorAndCanGiveUp) {
  RealClock clock;
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  EXPECT_FALSE(RunToCompletion(clock, WithTimeout(clock, 10ms, clock.Readable(ends[0]))));
  const Timer writer = clock.After(5ms, [&] { EXPECT_EQ(write(ends[1], "x", 1), 1); });
  EXPECT_TRUE(RunToCompletion(clock, clock.Readable(ends[0])).ok());
  for (const int end : ends) close(end);
  EXPECT_FALSE(RunToCompletion(clock, clock.Readable(-1)).ok());
}

TEST(SignalCatcherTest, ASignalSetsTheLatch) {
  RealClock clock;
  SignalCatcher catcher(clock, {SIGUSR1});
  clock.Settle();
  EXPECT_FALSE(catcher.caught().is_set());
  ASSERT_EQ(raise(SIGUSR1), 0);
  EXPECT_TRUE(RunToCompletion(clock, catcher.caught().WaitFor(10s)));
}

}  // namespace
}  // namespace arcsim::net
