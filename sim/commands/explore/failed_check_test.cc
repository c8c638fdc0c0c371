#include "sim/commands/explore/failed_check.h"

#include <gtest/gtest.h>

#include "sim/commands/explore/testing.h"

namespace arcsim::explore {
namespace {

using testing::FailedWithCount;
using testing::FailedWithFinding;

Signature SignatureFor(std::vector<reports::Cause> causes, reports::Remedy step = {"fix-error"}) {
  return FailedCheckOf(FailedWithFinding(std::move(causes), std::move(step))).value().signature;
}

reports::Cause ReconcileError(const std::string& error) {
  return {"reconcile-error", "EphemeralRunner ci/a", {{"error", error}}};
}

TEST(FailedCheckTest, OnlyTheRootCauseCounts) {
  const reports::Cause root = ReconcileError("timeout");
  const reports::Cause no_pod{"runner-has-no-pod", "EphemeralRunner ci/a"};
  EXPECT_EQ(SignatureFor({no_pod, root}), SignatureFor({root}));
  EXPECT_NE(SignatureFor({root, no_pod}), SignatureFor({root}));
}

TEST(FailedCheckTest, NamesAndNumbersInTheEvidenceDoNotCount) {
  EXPECT_EQ(SignatureFor({ReconcileError(R"(secrets "one" not found after 3 tries)")}),
            SignatureFor({ReconcileError(R"(secrets "two" not found after 12 tries)")}));
  const auto not_replaced = [](const std::string& pod, const std::string& reason) {
    return reports::Cause{"pod-not-replaced", pod, {{"phase", "Failed"}, {"podReason", reason}}};
  };
  EXPECT_EQ(SignatureFor({not_replaced("Pod ci/runner-bcdfg", "Evicted")}),
            SignatureFor({not_replaced("Pod ci/runner-hjklm", "OutOfpods")}));
}

TEST(FailedCheckTest, AnotherErrorOrRemedyIsAnotherCause) {
  const reports::Cause timeout = ReconcileError("timeout");
  EXPECT_NE(SignatureFor({timeout}), SignatureFor({ReconcileError("connection refused")}));
  EXPECT_NE(SignatureFor({timeout}), SignatureFor({timeout}, {"delete-pod"}));
}

TEST(FailedCheckTest, TakesTheFindingThatTheCheckSelects) {
  reports::ScenarioResult result = FailedWithFinding({ReconcileError("timeout")});
  result.findings.insert(result.findings.begin(), result.findings.front())->id = "job-waiting";
  EXPECT_EQ(FailedCheckOf(result).value().finding.value().id, "dead-slot");
}

TEST(FailedCheckTest, CountsAreToldApartOnlyByTheirDirection) {
  const auto signature = [](int found) {
    return FailedCheckOf(FailedWithCount(2, found)).value().signature;
  };
  EXPECT_EQ(signature(3), signature(10));
  EXPECT_EQ(signature(0), signature(1));
  EXPECT_NE(signature(1), signature(3));
}

TEST(FailedCheckTest, AFailureOfTheScriptsOwnStepIsNotOne) {
  reports::ScenarioResult result = FailedWithCount(2, 3);
  result.failures.front().step = "install";
  EXPECT_FALSE(FailedCheckOf(result));
  EXPECT_FALSE(FailedCheckOf({}));
}

TEST(FailedCheckTest, ACheckThatEndsWithoutACountStillHasASignature) {
  reports::ScenarioResult result = FailedWithCount(2, 3);
  result.failures.front().selection.reset();
  EXPECT_EQ(FailedCheckOf(result).value().signature, Signature{result.failures.front().step});
}

}  // namespace
}  // namespace arcsim::explore
