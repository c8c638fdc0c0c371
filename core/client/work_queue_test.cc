#include "core/client/work_queue.h"

#include <gmock/gmock.h>

#include "core/runtime/task_group.h"

namespace arcsim::kube {
namespace {

using ::testing::ElementsAre;

// One worker whose reconciles take no time, note "name@time", and give what they are told to.
class WorkQueueTest : public ::testing::Test {
 protected:
  void Start(WorkQueue::Options options) {
    queue.emplace(clock, options);
    workers.Spawn(queue->Work(std::bind_front(&WorkQueueTest::Reconcile, this)));
  }

  Task<Result<Next>> Reconcile(Key key) {
    runs.push_back(key.name + "@" + FormatDuration(clock.Now() - VirtualClock::kEpoch));
    co_await clock.Sleep(takes);
    co_return outcome;
  }

  VirtualClock clock;
  Strings runs;
  Duration takes{};
  Result<Next> outcome = Next::Done();
  std::optional<WorkQueue> queue;
  TaskGroup workers{clock};
};

TEST_F(WorkQueueTest, EventsForAHeldKeyBecomeOneMoreRun) {
  takes = 1s;
  Start({});
  queue->Add({"", "a"});
  clock.RunFor(500ms);
  queue->Add({"", "a"});
  queue->Add({"", "a"});
  clock.RunFor(1min);
  EXPECT_THAT(runs, ElementsAre("a@0s", "a@1s"));
}

TEST_F(WorkQueueTest, RetriesDoubleUpToTheCapAndSuccessResetsThem) {
  outcome = Status::Error("no");
  Start({.first_retry = 1s, .longest_retry = 3s});
  queue->Add({"", "a"});
  clock.RunFor(7s);
  outcome = Next::Done();
  clock.RunFor(13s);
  outcome = Next::Requeue();
  queue->Add({"", "a"});
  clock.RunFor(1s);
  EXPECT_THAT(runs, ElementsAre("a@0s", "a@1s", "a@3s", "a@6s", "a@9s", "a@20s", "a@21s"));
}

TEST_F(WorkQueueTest, ATimerOutlastsAnEventInTheClassicQueue) {
  Start({});
  queue->AddAfter({"", "a"}, 5s);
  queue->Add({"", "a"});
  clock.RunFor(1min);
  EXPECT_THAT(runs, ElementsAre("a@0s", "a@5s"));
}

TEST_F(WorkQueueTest, InThePriorityQueueAnEventReplacesATimerAndInitialKeysGoLast) {
  Start({.prioritised = true});
  queue->Add({"", "initial"}, true);
  queue->AddAfter({"", "a"}, 5s);
  queue->Add({"", "a"});
  clock.RunFor(1min);
  EXPECT_THAT(runs, ElementsAre("a@0s", "initial@0s"));
}

}  // namespace
}  // namespace arcsim::kube
