#include "sim/findings/explanation.h"

#include <gtest/gtest.h>

#include "sim/findings/checker.h"
#include "sim/findings/remedies.h"

namespace arcsim::sim {
namespace {

TEST(ShortenErrorTest, DropsWrappingsAndKeepsWhatGitHubSaid) {
  EXPECT_EQ(
      ShortenError(
          "Application returned an error: failed to do the session request: request POST "
          "https://api.github.com/token?api-version=6.0-preview failed(status=\"401 "
          "Unauthorized\"): failed to get runner registration token (401 Unauthorized): : Bad "
          "credentials"),
      "failed to get runner registration token (401 Unauthorized): Bad credentials");
}

TEST(ShortenErrorTest, APasswordIsNotRepeated) {
  EXPECT_EQ(ShortenError("dial http://me:hunter2@proxy\nrefused"),
            "dial http://me:[redacted]@proxy refused");
}

TEST(RemedyForTest, TheMostSpecificPhraseWinsInAnyCase) {
  EXPECT_EQ(RemedyFor("pods is forbidden: Exceeded Quota").code.name(), "raise-quota");
  EXPECT_EQ(RemedyFor("pods is forbidden: by policy").code.name(), "change-request-or-policy");
  EXPECT_EQ(RemedyFor("something new").code.name(), "fix-error");
}

TEST(ExplainErrorTest, TheRemedyIsForTheUnderlyingRefusalIfThereIsOne) {
  const Cause cause{"program-error", "Pod a"};
  RepeatedError error;
  error.Record({}, "failed to get kubernetes secret");
  EXPECT_EQ(ExplainError(cause, error).remedy.at(0).code.name(), "create-credentials-secret");

  error.underlying = ExplainRefusedRequest({.message = "secrets is forbidden: User"});
  const Explanation why = ExplainError(cause, error);
  EXPECT_EQ(Text(why.causes.at(0).evidence, "error"), error.message);
  EXPECT_EQ(why.causes.at(1).code.name(), "api-request-refused");
  EXPECT_EQ(why.remedy.at(0).code.name(), "grant-verb");
}

TEST(FindingListTest, MergesFindingsThatDifferOnlyInTheirOwnName) {
  FindingList list("dead-slot");
  const auto add = [&](const std::string& name, const std::string& phase, const std::string& ns) {
    list.Add({.object = name,
              .symptom = {"runner-unavailable"},
              .since = Time(),
              .why = {{"pod-not-running", "Pod " + name, {{"phase", phase}}}, {"delete-pod"}},
              .group = {ns},
              .name = name});
  };
  add("one", "Pending", "ci");
  add("two", "Failed", "ci");
  add("three", "Pending", "ci");
  add("four", "Pending", "other");
  std::vector<reports::Finding> findings;
  list.AppendTo(findings, Time() + 90s + 5ms);
  ASSERT_EQ(findings.size(), 3);
  EXPECT_EQ(findings[0].object, "one");
  EXPECT_EQ(Int(findings[0].symptom.evidence, "seconds"), 90);
  EXPECT_EQ(findings[0].count, 2);
  EXPECT_EQ(findings[1].count, 1);
}

TEST(FindingListTest, ACausesObjectKeepsFindingsApartOnlyIfTheCauseNamesIt) {
  const auto findings_for = [](CauseCode code) {
    FindingList list("stuck-finalizer");
    for (const char* object : {"Pod a", "Pod b"}) {
      list.Add({.symptom = {"program-panics"}, .why = {{code, object}, {"delete-pod"}}});
    }
    std::vector<reports::Finding> findings;
    list.AppendTo(findings, {});
    return findings.size();
  };
  EXPECT_EQ(findings_for("no-controller"), 1);
  EXPECT_EQ(findings_for("kept-for-object"), 2);
}

}  // namespace
}  // namespace arcsim::sim
