#include "sim/scenario/size_limit.h"

#include <gtest/gtest.h>

#include "core/base/input_error.h"

namespace arcsim::sim {
namespace {

TEST(SizeLimitTest, CountsWhatExistsAtOnceButNotEvents) {
  for (const auto& [resource, most] : {std::pair("pods", 2), {"secrets", 3}}) {
    VirtualClock clock;
    Trace trace(clock);
    SizeLimit limit(clock, trace, {.pods = 2, .objects = 3});
    const SharedJson object = Share(Json::object());
    const event::ObjectChanged creation{.resource = resource, .after = object};
    for (int i = 0; i < most; ++i) trace.Emit(creation);
    trace.Emit(event::ObjectChanged{.resource = "events", .after = object});
    trace.Emit(event::ObjectChanged{.resource = resource, .before = object});
    trace.Emit(creation);
    EXPECT_NO_THROW(clock.Settle());
    trace.Emit(creation);
    EXPECT_THROW(clock.Settle(), InputError);
  }
}

}  // namespace
}  // namespace arcsim::sim
