#include <gmock/gmock.h>

#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class BisectCommandTest : public ProgramTest {
 protected:
  // Only from 0.10.1 does the chart read this value.
  void WriteScenario(const std::string& variants) const {
    Write("s.yaml", "variants: " + variants + R"(
steps:
- install: {chart: controller, values: {flags: {runnerMaxConcurrentReconciles: 7}}}
- expect:
    objects: {kind: Deployment, spec: {template: {spec: {containers: [{args: [--runner-max-concurrent-reconciles=7]}]}}}}
)");
  }

  Ran BisectTwoReleases(const std::string& flags) const {
    return Arcsim("bisect s.yaml --from 0.10.0 --to 0.10.1 --seeds 1 " + flags);
  }
};

TEST_F(BisectCommandTest, EachVariantIsBisectedWhateverItsOwnRelease) {
  WriteScenario(
      "{pinned: {arc: 0.8.0}, never: {set: {arc.flags.runnerMaxConcurrentReconciles: 3}}}");
  const Ran ran = BisectTwoReleases("--seed 5 --json out.json");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.output,
              AllOf(HasSubstr("0.10.1 passes, where 0.10.0 fails. One trait accounts for that:\n"
                              "    chartConcurrencyUnderFlags: true\n"),
                    HasSubstr("0.10.0 to 0.10.1  FAIL    line "),
                    HasSubstr("The verdict never changes: it fails on all 2 releases.")));
  const Json report = ReadJson("out.json");
  const Json& pinned = Items(report, "scenarios").at(0);
  EXPECT_EQ(Dump(At(Items(pinned, "releases").at(0), "failedSeeds")), "[5]");
  const Json& change = Items(pinned, "changes").at(0);
  EXPECT_EQ(Text(change, "arc"), "0.10.1");
  EXPECT_EQ(Text(change, "explanation"), "fewest");
  EXPECT_EQ(Text(Items(Items(change, "alternatives").at(0), "traits").at(0), "name"),
            "chartConcurrencyUnderFlags");
}

TEST_F(BisectCommandTest, AVariantKeepsTheSuffixOfItsVersion) {
  WriteScenario("{plain: {}, flux: {arc: 0.14.2+abc}}");
  EXPECT_THAT(BisectTwoReleases("--variant flux").output,
              HasSubstr(R"(Invalid value: "0.10.0+abc")"));
}

TEST_F(BisectCommandTest, AVersionThatAStepNamesStaysAndIsNoted) {
  Write("s.yaml",
        "steps: [{install: {chart: controller, version: 0.12.0}}, {expect: {jobs: {}, count: 0}}]");
  EXPECT_THAT(BisectTwoReleases("").output,
              AllOf(HasSubstr("its steps name 0.12.0"), HasSubstr("it passes on all 2")));
}

TEST_F(BisectCommandTest, BadInputExitsTwoAndSaysWhy) {
  WriteScenario("{only: {}}");
  Write("idle.yaml", "steps: [{wait: 1s}]");
  Write("typo.yaml", "steps:\n- wiat: 1s");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"s.yaml --from 0.8.1", "--from: a range ends at a modelled release, such as 0.9.0"},
      {"s.yaml --from latest", "--from must be older than --to"},
      {"s.yaml --seeds 0", "--seeds must be"},
      {"s.yaml --variant other", "no scenario has the variant"},
      {"s.yaml --set nobody.a=1", "no scenario has the install"},
      {"s.yaml --json s.yaml", "is an input"},
      {"s.yaml --exec-controller manager", "needs {version}"},
      {"s.yaml --charts 'absent/{version}'", "there is no folder absent/0.9.0"},
      {"idle.yaml", "cannot fail"},
      {"typo.yaml", "typo.yaml:2"}};
  for (const auto& [arguments, message] : cases) {
    const Ran ran = Arcsim("bisect " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.output, HasSubstr(message));
  }
}

}  // namespace
}  // namespace arcsim::cli
