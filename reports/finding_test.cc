#include "reports/finding.h"

#include <set>

#include <gtest/gtest.h>

#include "core/base/yaml.h"

namespace arcsim::reports {
namespace {

Finding FailedRunner() {
  return {.id = "dead-slot",
          .object = "EphemeralRunner ci/a",
          .symptom = {"runner-unavailable", {{"seconds", 630}}},
          .causes = {Cause{"pod-not-running", "Pod ci/a", {{"phase", "Pending"}}},
                     Cause{"warning-event", "Pod ci/a", {{"error", "no {node} fits. "}}}},
          .remedy = {Remedy{"raise-requests"}, Remedy{"delete-runner", {{"kind", "Runner"}}}}};
}

TEST(FindingTest, TheMessageJoinsSymptomCausesAndRemedy) {
  EXPECT_EQ(FailedRunner().Message(),
            "It counts as capacity, but has been unable to take work for 10m30s: Pod ci/a is "
            "Pending, because Kubernetes reports no {node} fits. Remedy: give the pod requests "
            "that cover what it uses; then delete the Runner, and ARC will make another.");
}

TEST(FindingTest, WordsListsQuotesAndNestedEvidence) {
  const Remedy bind{"bind-cluster-role", {{"group", ""}, {"resource", "pods"}, {"verb", "get"}}};
  const Strings two = {"a", "b"};
  const Finding finding{
      .symptom = {"held-by-finalizers", {{"finalizers", two}, {"seconds", 60}}},
      .causes = {Cause{"unknown-field", "Pod a", {{"kind", "Pod"}, {"paths", two}}},
                 Cause{"scale-set-lacks-labels", "X", {{"labels", two}}}},
      .remedy = {Remedy{"correct-binding-subject", {{"alternative", AsEvidence(bind)}}}}};
  EXPECT_EQ(finding.Message(),
            "The finalizers a and b have held it for 1m: a Pod has no field a, nor b, because X "
            "lacks a, b. Remedy: correct that binding's subject (in a scale set's values, "
            "controllerServiceAccount), or bind it to a ClusterRole with the rule "
            "{apiGroups: [\"\"], resources: [pods], verbs: [get]}.");
}

TEST(FindingTest, TheJsonHasEachCodeWithItsObjectAndEvidence) {
  const Json json = FailedRunner().ToJson();
  EXPECT_EQ(Text(json, "message"), FailedRunner().Message());
  EXPECT_EQ(Text(json, "symptom", "code"), "runner-unavailable");
  EXPECT_EQ(At(json, "causes").front(), ParseYamlValue(R"(
      {code: pod-not-running, object: Pod ci/a, evidence: {phase: Pending},
       message: Pod ci/a is Pending})"));
  EXPECT_EQ(At(json, "remedy", "steps"), ParseYamlValue(R"(
      [{code: raise-requests, evidence: {}}, {code: delete-runner, evidence: {kind: Runner}}])"));
}

TEST(FindingTest, TheRecordForFiltersHasOnlyTheCodes) {
  const Json record = FailedRunner().ToRecord();
  EXPECT_EQ(ToStrings(At(record, "causes")), (Strings{"pod-not-running", "warning-event"}));
  EXPECT_EQ(ToStrings(At(record, "remedy")), (Strings{"raise-requests", "delete-runner"}));
}

TEST(FindingTest, NoCodeIsInATableTwice) {
  for (const Strings& codes :
       {SymptomCode::AllNames(), CauseCode::AllNames(), RemedyCode::AllNames()}) {
    EXPECT_EQ(std::set<std::string>(codes.begin(), codes.end()).size(), codes.size());
  }
}

}  // namespace
}  // namespace arcsim::reports
