#include <gmock/gmock.h>

#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

// The job's only cause is labels-unmatched, and its remedy is install-scale-set.
std::string WaitingJobAnd(const std::string& expectation) {
  return "steps: [{jobs: {runsOn: linux}}, {wait: 11m}, {expect: " + expectation + "}]";
}

TEST(FindingFilterTest, SelectsOnTheCodesOfCausesAndRemedies) {
  for (const char* holds : {"{findings: {causes: labels-unmatched, remedy: install-scale-set}}",
                            "{findings: {causes: [labels-unmatched]}}",
                            "{findings: {causes: {$in: [no-controller, labels-unmatched]}}}",
                            "{findings: {causes: no-controller}, count: 0}"}) {
    EXPECT_TRUE(testing::Passes(WaitingJobAnd(holds))) << holds;
  }
}

TEST(FindingFilterTest, AFailureShowsTheCodesAndKeepsTheCountsAsData) {
  const reports::Failure failure =
      testing::Play(WaitingJobAnd("{findings: {causes: no-controller}, count: 2}")).failures.at(0);
  EXPECT_THAT(failure.closest.at(0), ::testing::HasSubstr("labels-unmatched"));
  EXPECT_EQ(failure.selection.value().subject, "findings");
  EXPECT_EQ(Text(failure.selection->filter, "causes"), "no-controller");
  EXPECT_EQ(failure.selection->expected_count, 2);
  EXPECT_EQ(failure.selection->found, 0);
}

TEST(FindingFilterTest, AMisspeltCodeIsRefused) {
  EXPECT_THAT(
      [] { testing::ScenarioOf(WaitingJobAnd("{findings: {causes: no-controler}, count: 0}")); },
      ::testing::ThrowsMessage<InputError>(
          ::testing::HasSubstr(R"(did you mean "no-controller")")));
}

}  // namespace
}  // namespace arcsim::sim
