#include "sim/commands/explore/search.h"

#include <atomic>

#include <gtest/gtest.h>

#include "sim/commands/explore/testing.h"

namespace arcsim::explore {
namespace {

// Run N has the Nth of these faults, and then one that does nothing.
SearchResult SearchOver(const Strings& faults, const PlayTrial& play, int threads = 1,
                        bool repeatable = true) {
  const auto trial_of = [&](std::size_t run) {
    Trial trial;
    trial.plan.faults.push_back({{"do", faults.at(run)}});
    trial.plan.faults.push_back({{"do", "nothing"}});
    trial.plan.seed = run;
    return trial;
  };
  return Search(trial_of, play,
                {.runs = faults.size(),
                 .threads = threads,
                 .repeatable = repeatable,
                 .progress = [](auto, auto) {}});
}

reports::ScenarioResult PlayFirstFault(const Trial& trial) {
  const std::string fault = trial.plan.faults.empty() ? "" : Text(trial.plan.faults.front(), "do");
  if (fault == "hang") {
    return testing::FailedWithFinding(
        {{"runner-hung-in-job", "EphemeralRunner ci/a", {{"job", trial.plan.seed}}}});
  }
  if (fault == "block")
    return {.verdict = reports::Verdict::kFailed, .failures = {{.step = "install"}}};
  // Without its first fault a trial still fails, but with another signature.
  return fault == "pass" ? reports::ScenarioResult{}
                         : testing::FailedWithCount(2, fault == "leak" ? 3 : 1);
}

TEST(SearchTest, GroupsRunsByCauseAndShrinksTheFirstOfEach) {
  for (const int threads : {1, 3}) {
    const SearchResult found =
        SearchOver({"pass", "leak", "hang", "block", "hang", "hang"}, PlayFirstFault, threads);
    EXPECT_EQ(found.runs, 6);
    EXPECT_EQ(found.inconclusive, 1);
    EXPECT_TRUE(found.internal_errors.empty());
    ASSERT_EQ(found.groups.size(), 2);
    EXPECT_EQ(found.groups[0].runs, 1);
    EXPECT_EQ(Dump(found.groups[0].trial.plan.faults), R"([{"do":"leak"}])");
    EXPECT_EQ(found.groups[1].runs, 3);
    EXPECT_EQ(found.groups[1].trial.plan.seed, 2);
    EXPECT_EQ(Dump(found.groups[1].trial.plan.faults), R"([{"do":"hang"}])");
  }
}

TEST(SearchTest, AnInterruptionKeepsWhatWasFoundAndPlaysNoMore) {
  std::atomic<bool> interrupted = false;
  int plays = 0;
  const auto trial_of = [](std::size_t /*run*/) {
    Trial trial;
    trial.plan.faults.push_back({{"do", "leak"}});
    return trial;
  };
  const auto play = [&](const Trial& trial) {
    // The second play is that of run 1, and the third repeats it.
    interrupted = ++plays >= 4;
    return PlayFirstFault(trial);
  };
  const SearchResult found = Search(
      trial_of, play, {.runs = 100, .progress = [](auto, auto) {}, .interrupted = &interrupted});
  EXPECT_EQ(plays, 4);
  EXPECT_EQ(found.runs, 2);
  ASSERT_EQ(found.groups.size(), 1);
  EXPECT_EQ(Dump(found.groups[0].trial.plan.faults), R"([{"do":"leak"}])");
}

TEST(SearchTest, ARunThatDoesNotRepeatIsAnInternalError) {
  std::atomic<int> plays = 0;
  const SearchResult found = SearchOver({"pass", "pass"}, [&](const Trial& /*trial*/) {
    return reports::ScenarioResult{.digest = std::to_string(++plays)};
  });
  ASSERT_EQ(found.internal_errors.size(), 1);
  EXPECT_EQ(found.internal_errors[0].what, "a second run had another digest");
}

TEST(SearchTest, BelievesARealProgramsFailureOnlyIfItRecurs) {
  int plays = 0;
  int leaks = 0;
  const auto play = [&](const Trial& trial) {
    const bool leak = !trial.plan.faults.empty() && Text(trial.plan.faults.front(), "do") == "leak";
    reports::ScenarioResult result =
        leak && ++leaks > 1 ? reports::ScenarioResult{} : PlayFirstFault(trial);
    result.digest = std::to_string(++plays);
    return result;
  };
  const SearchResult found = SearchOver({"leak", "hang"}, play, 1, false);
  EXPECT_TRUE(found.internal_errors.empty());
  ASSERT_EQ(found.groups.size(), 1);
  EXPECT_EQ(found.groups[0].recurred, kReplays);
  EXPECT_EQ(Dump(found.groups[0].trial.plan.faults), R"([{"do":"hang"}])");
  ASSERT_EQ(found.unconfirmed.size(), 1);
  EXPECT_EQ(found.unconfirmed[0].trial.plan.faults.size(), 2);
  EXPECT_EQ(leaks, 1 + kReplays);
}

TEST(SearchTest, KeepsTheWholeTrialIfTheShrunkOneFailedByLuck) {
  bool lucky = true;
  const auto play = [&](const Trial& trial) {
    const bool fails = trial.plan.faults.size() == 2 || std::exchange(lucky, false);
    return fails ? testing::FailedWithCount(2, 3) : reports::ScenarioResult{};
  };
  const SearchResult found = SearchOver({"leak"}, play, 1, false);
  ASSERT_EQ(found.groups.size(), 1);
  EXPECT_EQ(found.groups[0].trial.plan.faults.size(), 2);
  EXPECT_EQ(found.groups[0].recurred, kReplays);
}

}  // namespace
}  // namespace arcsim::explore
