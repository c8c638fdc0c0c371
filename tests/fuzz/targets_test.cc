#include "tests/fuzz/targets.h"

#include <filesystem>

#include <gtest/gtest.h>

#include "core/base/files.h"

namespace arcsim::fuzz {
namespace {

// Inputs that once found a bug are kept as "refused-*" if the right answer to them is a refusal.
TEST(FuzzTargetsTest, SeedsAreAcceptedUnlessNamedAsRefused) {
  for (const Target& target : kTargets) {
    int seeds = 0;
    const auto folder = std::filesystem::path("tests/fuzz/seeds") / target.name;
    for (const std::filesystem::path& seed : std::filesystem::directory_iterator(folder)) {
      const bool refused = seed.filename().string().starts_with("refused-");
      EXPECT_EQ(target.run(ReadFile(seed)), !refused) << seed;
      ++seeds;
    }
    EXPECT_GT(seeds, 0) << target.name;
  }
}

}  // namespace
}  // namespace arcsim::fuzz
