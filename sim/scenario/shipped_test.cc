#include <gmock/gmock.h>

#include "controller/releases/all_traits.h"
#include "reports/terminal.h"
#include "sim/scenario/simulate.h"
#include "sim/scenario/suite.h"

namespace arcsim::sim {
namespace {

// A trait that nothing depends on would be a claim with no proof.
TEST(ShippedScenariosTest, EachTraitHasAScenarioThatFailsWhenTheTraitIsFlipped) {
  const std::vector<Entry> entries = LoadSuite({"scenarios"}, {}, {});
  for (const releases::ListedTrait& trait : releases::AllTraits()) {
    const std::string name(trait.info.name);
    const auto fails_when_flipped = [&](const Entry& entry) {
      const Scenario* written = std::get_if<Scenario>(&entry);
      if (written == nullptr || std::ranges::count(written->settings.tags, "trait:" + name) == 0)
        return false;
      Scenario flipped = *written;
      releases::Overrides& traits = flipped.settings.world.traits;
      traits[name] = !trait.info.HeldBy({flipped.settings.arc, traits});
      const reports::ScenarioResult result = Simulate(flipped).result;
      EXPECT_FALSE(result.internal_error) << reports::ShowResult(result, false);
      return result.verdict == reports::Verdict::kFailed;
    };
    EXPECT_TRUE(std::ranges::any_of(entries, fails_when_flipped)) << name;
  }
}

TEST(ShippedScenariosTest, NoneDrawsANoteOrARefusalAboutItsChecks) {
  const std::vector<Entry> entries =
      LoadSuite({"scenarios", "bench/workloads", "sim/commands/new/starter.yaml"}, {}, {});
  for (const Entry& entry : entries) {
    const Scenario* scenario = std::get_if<Scenario>(&entry);
    ASSERT_NE(scenario, nullptr);
    if (scenario->expectations.empty()) continue;
    const reports::ScenarioResult result = Simulate(*scenario, {.keep_digest = false}).result;
    EXPECT_NE(result.verdict, reports::Verdict::kInvalid) << reports::ShowResult(result, false);
    for (const std::string& note : result.notes)
      EXPECT_THAT(note, ::testing::Not(::testing::HasSubstr("this check")));
  }
}

}  // namespace
}  // namespace arcsim::sim
