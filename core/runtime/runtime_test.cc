#include <map>

#include <gmock/gmock.h>

#include "core/base/json.h"
#include "core/runtime/await.h"
#include "core/runtime/random.h"
#include "core/runtime/token_bucket.h"

namespace arcsim {
namespace {

using ::testing::ElementsAre;

Task<> NoteAfter(Clock& clock, Duration delay, Strings& notes, std::string note) {
  co_await clock.Sleep(delay);
  notes.push_back(std::move(note));
}

Task<int> AnswerAfter(Clock& clock, Duration delay) {
  co_await clock.Sleep(delay);
  co_return 42;
}

Task<> HoldLock(Clock& clock, Mutex& mutex, Strings& notes, std::string note) {
  const Mutex::Guard guard = co_await mutex.Lock();
  co_await NoteAfter(clock, 1s, notes, std::move(note));
}

Task<> YieldForEver(Clock& clock) {
  while (true) co_await clock.Sleep({});
}

TEST(ClockTest, WorkRunsByTimeAndThenInTheOrderAskedFor) {
  VirtualClock clock;
  Strings notes;
  TaskGroup group(clock);
  group.Spawn(NoteAfter(clock, 1h, notes, "late"));
  group.Spawn(NoteAfter(clock, 1s, notes, "first"));
  group.Spawn(NoteAfter(clock, 1s, notes, "second"));

  clock.RunFor(1s);
  EXPECT_THAT(notes, ElementsAre("first", "second"));
  clock.Step(Time::max());
  EXPECT_EQ(clock.Now(), VirtualClock::kEpoch + 1h);
  EXPECT_TRUE(group.empty());
}

TEST(ClockTest, CancelledWorkNeverRunsNorMovesTheTime) {
  VirtualClock clock;
  Random random(1);
  std::vector<Timer> timers(50);
  // When each timer is due, and in which turn it was set.
  std::map<std::size_t, std::pair<Time, int>> pending;
  const auto earliest = [&] {
    return std::ranges::min_element(pending, {}, [](const auto& entry) { return entry.second; });
  };
  for (int turn = 0; turn < 5'000; ++turn) {
    const std::size_t index = random.Below(timers.size());
    const Duration delay = std::array<Duration, 4>{0s, 1s, 2s, 1000h}.at(random.Below(4));
    pending[index] = {clock.Now() + delay, turn};
    timers[index] = clock.After(delay, [&, index] {
      ASSERT_EQ(earliest()->first, index);
      pending.erase(index);
    });
    if (turn % 10 != 0) continue;
    const Time due = earliest()->second.first;
    clock.Step(Time::max());
    ASSERT_EQ(clock.Now(), due);
    ASSERT_TRUE(pending.empty() || earliest()->second.first > due);
  }
}

TEST(ClockTest, SpinningWithoutTimeAdvancingThrows) {
  VirtualClock clock;
  clock.set_spin_limit(1000);
  TaskGroup group(clock);
  group.Spawn(YieldForEver(clock));
  EXPECT_THROW(clock.Settle(), SpinError);
}

TEST(TaskGroupTest, ACancelledTaskRunsItsDestructorsAndNothingElse) {
  VirtualClock clock;
  Mutex mutex(clock);
  Strings notes;
  TaskGroup killed(clock);
  TaskGroup survivors(clock);
  killed.Spawn(HoldLock(clock, mutex, notes, "killed holding"));
  killed.Spawn(HoldLock(clock, mutex, notes, "killed waiting"));
  survivors.Spawn(HoldLock(clock, mutex, notes, "a"));
  survivors.Spawn(HoldLock(clock, mutex, notes, "b"));

  clock.RunFor(500ms);
  killed.CancelAll();
  clock.RunFor(1s);
  EXPECT_THAT(notes, ElementsAre("a"));
  clock.RunFor(1s);
  EXPECT_THAT(notes, ElementsAre("a", "b"));
}

TEST(TaskGroupTest, AnEscapedExceptionComesOutOfTheClock) {
  VirtualClock clock;
  TaskGroup group(clock);
  group.Spawn([]() -> Task<> {
    ARCSIM_CHECK(false);
    co_return;
  }());
  EXPECT_THROW(clock.Settle(), InternalError);
  EXPECT_TRUE(group.empty());
}

TEST(AwaitTest, ATimeoutCancelsOnlyWhatIsTooSlow) {
  VirtualClock clock;
  EXPECT_EQ(RunToCompletion(clock, WithTimeout(clock, 5s, AnswerAfter(clock, 1s))), 42);
  EXPECT_EQ(RunToCompletion(clock, WithTimeout(clock, 5s, AnswerAfter(clock, 9s))), std::nullopt);
  EXPECT_EQ(clock.Now(), VirtualClock::kEpoch + 6s);
}

TEST(AwaitTest, ALatchInterrupts) {
  VirtualClock clock;
  Latch stop(clock);
  const Timer timer = clock.After(2s, [&] { stop.Set(); });
  EXPECT_EQ(RunToCompletion(clock, Unless(stop, AnswerAfter(clock, 1s))), 42);
  EXPECT_EQ(RunToCompletion(clock, Unless(stop, AnswerAfter(clock, 9s))), std::nullopt);
  EXPECT_EQ(clock.Now(), VirtualClock::kEpoch + 2s);
}

TEST(TokenBucketTest, ABurstIsFreeAndTheRestIsSpacedOut) {
  TokenBucket bucket({.per_second = 20, .burst = 2});
  const Time now = VirtualClock::kEpoch;
  EXPECT_EQ(bucket.Reserve(now), 0s);
  EXPECT_EQ(bucket.Reserve(now), 0s);
  EXPECT_EQ(bucket.Reserve(now), 50ms);
  EXPECT_EQ(bucket.Reserve(now), 100ms);
  EXPECT_EQ(bucket.Reserve(now + 1h), 0s);
}

}  // namespace
}  // namespace arcsim
