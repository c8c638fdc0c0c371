#include "reports/shard.h"

#include <gmock/gmock.h>

#include "core/base/input_error.h"

namespace arcsim::reports {
namespace {

TEST(ShardTest, EachItemIsInOneShardAndSizesDifferByAtMostOne) {
  for (std::size_t count = 1; count <= 7; ++count) {
    for (std::size_t size = 0; size <= 30; ++size) {
      std::vector<int> times(size);
      for (std::size_t index = 1; index <= count; ++index) {
        const auto positions = Shard{index, count}.PositionsIn(size);
        EXPECT_THAT(positions.size(), ::testing::AnyOf(size / count, size / count + 1));
        for (const std::size_t position : positions) ++times[position];
      }
      EXPECT_THAT(times, ::testing::Each(1));
    }
  }
}

TEST(ShardTest, AShardDoesNotGetTheSameValueOfASweepEachTime) {
  EXPECT_THAT(Shard::Parse("1/3").PositionsIn(9), ::testing::ElementsAre(0, 5, 7));
}

TEST(ShardTest, RefusesWhatIsNotKOfN) {
  for (const char* text : {"0/3", "4/3", "1", "1/0", "a/b", "1/2/3", "-1/2", ""})
    EXPECT_THROW(Shard::Parse(text), InputError) << text;
}

}  // namespace
}  // namespace arcsim::reports
