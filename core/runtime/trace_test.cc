#include "core/runtime/trace.h"

#include <gtest/gtest.h>

namespace arcsim {
namespace {

TEST(TraceTest, AnObserverIsCalledForAsLongAsItsSubscriptionIsKept) {
  VirtualClock clock;
  Trace trace(clock);
  const auto calls = std::make_shared<int>();
  Trace::Subscription subscription =
      trace.On<event::Job>([calls](Time /*now*/, const event::Job& /*job*/) { ++*calls; });
  trace.Emit(event::Job{});
  trace.Emit(event::Runner{});
  subscription.reset();
  // What it captured, such as a Timer, ends at once.
  EXPECT_EQ(calls.use_count(), 1);
  trace.Emit(event::Job{});
  EXPECT_EQ(*calls, 1);
}

TEST(TraceTest, AnObserverMayEndItsOwnSubscription) {
  VirtualClock clock;
  Trace trace(clock);
  Strings heard;
  Trace::Subscription subscription;
  subscription = trace.Subscribe(
      [&, note = std::string(100, 'x')](Time /*now*/, const event::Any& /*happened*/) {
        subscription.reset();
        heard.push_back(note);
      });
  trace.Emit(event::Job{});
  trace.Emit(event::Job{});
  EXPECT_EQ(heard, Strings{std::string(100, 'x')});
}

}  // namespace
}  // namespace arcsim
