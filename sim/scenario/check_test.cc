#include "sim/scenario/check.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/findings/finding_table.h"
#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

// No node fits a runner, and a ConfigMap cannot be deleted.
Scenario TroubleUnderAlways(const std::string& findings) {
  return testing::ScenarioOf(fmt::format(R"(
steps:
  - install: {{chart: controller}}
  - install: {{chart: scale-set, name: linux, values: {{template: {{spec: {{nodeSelector: {{gpu: "yes"}}}}}}}}}}
  - always: {{findings: {}, count: 0}}
  - jobs: {{runsOn: linux, count: 3, rate: 1/m}}
  - apply: {{apiVersion: v1, kind: ConfigMap, metadata: {{name: held, namespace: default, finalizers: [example.com/hold]}}}}
  - delete: {{objects: {{kind: ConfigMap, name: held}}}}
  - wait: 1h
)",
                                         findings));
}

TEST(CheckTest, APatternNarrowsTheFindingsThatArePolledByTheirIds) {
  const auto ids_of = [](const std::string& findings) {
    return FindingIdsOf(TroubleUnderAlways(findings).expectations.front().filter);
  };
  EXPECT_THAT(ids_of("{id: {$in: [panic, dead-slot]}, count: 2}"),
              ::testing::UnorderedElementsAre("panic", "dead-slot"));
  EXPECT_EQ(ids_of("{id: {$not: panic}}").size(), FindingIds().size() - 1);
  EXPECT_EQ(ids_of("{$not: {id: {$not: panic}}}"), FindingIds());
}

TEST(CheckTest, PollingOnlySomeFindingsChangesNoVerdictOrTime) {
  int failed = 0;
  for (const std::string& id : FindingIds()) {
    const reports::ScenarioResult some = Simulate(TroubleUnderAlways("{id: " + id + "}")).result;
    const reports::ScenarioResult all =
        Simulate(TroubleUnderAlways("{$not: {id: {$not: " + id + "}}}")).result;
    EXPECT_EQ(std::tuple(some.verdict, some.virtual_time, some.digest),
              std::tuple(all.verdict, all.virtual_time, all.digest))
        << id;
    if (some.verdict != reports::Verdict::kFailed) continue;
    ++failed;
    EXPECT_EQ(some.failures.at(0).found, all.failures.at(0).found) << id;
  }
  EXPECT_EQ(failed, 3);
}

}  // namespace
}  // namespace arcsim::sim
