#include "sim/commands/bisect/bisector.h"

#include <gmock/gmock.h>

#include "controller/releases/all_traits.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "reports/testing.h"

namespace arcsim::bisect {
namespace {

using reports::ScenarioResult;
using reports::TraitSearch;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// Three traits that 0.11.0 has and 0.10.1 lacks.
constexpr const char* kFirst = "chartNamespaceOverride";
constexpr const char* kSecond = "chartLeaderElectionEvents";
constexpr const char* kThird = "chartObjectMetadata";

bool Holds(const sim::Scenario& scenario, std::string_view name) {
  return std::ranges::any_of(releases::AllTraits(), [&](const releases::ListedTrait& trait) {
    return trait.info.name == name &&
           trait.info.HeldBy({scenario.settings.arc, scenario.settings.world.traits});
  });
}

ScenarioResult FailedAt(int line) {
  return {.verdict = reports::Verdict::kFailed,
          .failures = {{.location = {"", line}, .message = "no"}}};
}

ScenarioResult FailedIf(bool fails) { return fails ? FailedAt(7) : ScenarioResult(); }

// Bisects with `judge` in place of the simulator, so that a test decides what each trait does.
reports::Bisection BisectWith(const std::function<ScenarioResult(const sim::Scenario&)>& judge,
                              BisectOptions options = {},
                              const releases::Overrides& own_traits = {}) {
  VariantReleases variant;
  variant.scenario.settings.world.traits = own_traits;
  for (const char* release : {"0.10.1", "0.11.0", "0.12.0"}) {
    variant.scenario.settings.arc = release;
    variant.releases.push_back({release, variant.scenario});
  }
  options.play = [&](const sim::Scenario& scenario, const sim::SimulateOptions& /*unused*/) {
    ScenarioResult result = judge(scenario);
    result.seed = scenario.settings.world.seed;
    return sim::Outcome{result};
  };
  return Bisect(variant, options);
}

// The traits of the only change, as in "a and b or c".
std::string NamedTraits(const reports::Bisection& bisection) {
  EXPECT_EQ(bisection.changes.size(), 1);
  Strings sets;
  for (const reports::TraitSet& set : bisection.changes.at(0).alternatives) {
    Strings names;
    for (const reports::ChangedTrait& trait : set.traits) names.push_back(trait.name);
    std::ranges::sort(names);
    sets.push_back(Join(names, " and "));
  }
  std::ranges::sort(sets);
  return Join(sets, " or ");
}

ScenarioResult FixedByEither(const sim::Scenario& s) {
  return FailedIf(!Holds(s, kFirst) && !Holds(s, kSecond));
}

TEST(BisectorTest, TraitsThatEachSufficeAreAlternativesAndThoseThatAreAllNeededAreOneSet) {
  EXPECT_EQ(NamedTraits(BisectWith(FixedByEither)), Join({kSecond, kFirst}, " or "));
  const reports::Bisection both = BisectWith(
      [](const sim::Scenario& s) { return FailedIf(!Holds(s, kFirst) || !Holds(s, kSecond)); },
      {.threads = 2});
  EXPECT_EQ(NamedTraits(both), Join({kSecond, kFirst}, " and "));
  EXPECT_THAT(ShowBisection(both),
              HasSubstr("These 2 traits together account for that, and no fewer do"));
}

TEST(BisectorTest, ATraitThatTheScenarioOverridesIsNotTried) {
  EXPECT_EQ(NamedTraits(BisectWith(FixedByEither, {}, {{kFirst, false}})), kSecond);
}

TEST(BisectorTest, AMixtureThatIsBrokenInItsOwnWayDoesNotExplainAFailure) {
  ScenarioResult internal_error = FailedAt(7);
  internal_error.internal_error = true;
  ScenarioResult other_finding = FailedAt(7);
  other_finding.findings.push_back(reports::testing::FindingOf("panic", "Pod a/b", "nil map"));
  // The real cause takes two traits, so the broken mixture, which takes one, is met first.
  for (const ScenarioResult& broken : {FailedAt(3), internal_error, other_finding}) {
    EXPECT_EQ(NamedTraits(BisectWith([&](const sim::Scenario& s) {
                if (Holds(s, kThird) && !Holds(s, kFirst)) return broken;
                return FailedIf(Holds(s, kFirst) && Holds(s, kSecond));
              })),
              Join({kSecond, kFirst}, " and "));
  }
}

TEST(BisectorTest, AMixtureThatFailsAlikeGivesWayToTheTraitThatTheLaterReleaseNeeds) {
  EXPECT_EQ(NamedTraits(BisectWith([](const sim::Scenario& s) {
              return FailedIf(Holds(s, kSecond) || (Holds(s, kThird) && !Holds(s, kFirst)));
            })),
            kSecond);
}

TEST(BisectorTest, AChangeThatComesFromTheVersionItselfIsUnexplained) {
  const reports::Bisection bisection =
      BisectWith([](const sim::Scenario& s) { return FailedIf(s.settings.arc == "0.11.0"); });
  ASSERT_EQ(bisection.changes.size(), 2);
  EXPECT_EQ(bisection.changes[0].explanation, TraitSearch::kUnexplained);
  EXPECT_THAT(ShowBisection(bisection),
              AllOf(HasSubstr("0.11.0 fails, where 0.10.1 passes. The traits that differ do not"),
                    HasSubstr("0.12.0 passes, where 0.11.0 fails.")));
}

TEST(BisectorTest, AVerdictThatDependsOnTheSeedIsSaidToAndItsFixMustPassWithEverySeed) {
  const reports::Bisection bisection = BisectWith(
      [](const sim::Scenario& s) {
        return FailedIf(!Holds(s, kFirst) && s.settings.world.seed == (Holds(s, kSecond) ? 3 : 2));
      },
      {.seeds = 3});
  EXPECT_EQ(NamedTraits(bisection), kFirst);
  EXPECT_THAT(ShowBisection(bisection),
              AllOf(HasSubstr("fails with 1 of 3 seeds, first 2"),
                    HasSubstr("where 0.10.1 depends on the seed"), HasSubstr("may be chance")));
}

TEST(BisectorTest, AReleaseWithNoVerdictIsSteppedOver) {
  for (const bool internal : {false, true}) {
    const reports::Bisection bisection = BisectWith([&](const sim::Scenario& s) {
      if (s.settings.arc != "0.11.0") return FailedIf(!Holds(s, kFirst));
      ScenarioResult result = FailedAt(1);
      result.internal_error = internal;
      if (!internal) result.verdict = reports::Verdict::kInvalid;
      return result;
    });
    EXPECT_EQ(NamedTraits(bisection), kFirst);
    EXPECT_THAT(ShowBisection(bisection),
                AllOf(HasSubstr("0.12.0 passes, where 0.10.1 fails. The change may be"),
                      HasSubstr("true (from 0.11.0)")));
  }
}

TEST(BisectorTest, RealBinariesGetNoTraits) {
  const reports::Bisection bisection = BisectWith(FixedByEither, {.finds_traits = false});
  EXPECT_EQ(NamedTraits(bisection), "");
  EXPECT_THAT(ShowBisection(bisection), AllOf(HasSubstr("0.11.0 passes"), Not(HasSubstr("trait"))));
}

TEST(BisectorTest, ATraitIsShownWithItsPullRequest) {
  reports::Bisection bisection = BisectWith(FixedByEither);
  bisection.changes.at(0).alternatives.at(0).traits.at(0).pull_request = 12;
  const auto has_link = HasSubstr("https://github.com/actions/actions-runner-controller/pull/12");
  EXPECT_THAT(ShowBisection(bisection), has_link);
  EXPECT_THAT(reports::BisectionJson({bisection}, {}, true), has_link);
}

// A library scenario whose bug has a fix has a variant `after`, on the release with the fix. This
// is disabled so that only the optimised build runs it, as the test `bisect_library`.
TEST(BisectLibraryTest, DISABLED_EachFixIsNamedByItsReleaseAndItsTraits) {
  const Strings library = {"scenarios/library"};
  const std::vector<sim::Entry> written = sim::LoadSuite(library, {.variant = "after"}, {});
  const Plan plan = LoadPlan(library, {.variant = "after"}, {.releases = releases::Versions()});
  ASSERT_EQ(plan.variants.size(), written.size());
  for (std::size_t i = 0; i < written.size(); ++i) {
    const std::string fixed =
        releases::WithoutSuffix(std::get<sim::Scenario>(written[i]).settings.arc);
    const reports::Bisection bisection = Bisect(plan.variants[i], {});
    const auto is_the_fix = [&](const reports::VerdictChange& change) {
      const reports::ReleaseRuns& after = bisection.releases.at(change.after);
      return after.release == fixed && after.Verdict() == reports::ReleaseVerdict::kPassed &&
             !change.alternatives.empty();
    };
    EXPECT_TRUE(std::ranges::any_of(bisection.changes, is_the_fix)) << ShowBisection(bisection);
  }
}

}  // namespace
}  // namespace arcsim::bisect
