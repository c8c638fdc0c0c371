#include "sim/findings/explanation.h"

#include <gtest/gtest.h>

#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

Trouble TroubleOf(std::string message, std::string beneath = "") {
  Trouble trouble;
  trouble.Recur({}, std::move(message), std::move(beneath));
  return trouble;
}

TEST(ExplanationTest, AnErrorLosesItsWrappingsAndKeepsWhatGitHubSaid) {
  const Trouble error = TroubleOf(
      "Application returned an error: failed to do the session request: request POST "
      "https://api.github.com/token?api-version=6.0-preview failed(status=\"401 Unauthorized\"): "
      "failed to get runner registration token (401 Unauthorized): : Bad credentials");
  EXPECT_EQ(FromError("it", error).Behind("it exited").ToString(),
            "it exited, because it fails with: failed to get runner registration token (401 "
            "Unauthorized): Bad credentials. Remedy: replace the GitHub credentials.");
}

TEST(ExplanationTest, TheRemedyIsForTheRefusalBeneathAnError) {
  const std::string error = "failed to get kubernetes secret";
  EXPECT_TRUE(FromError("it", TroubleOf(error)).remedy.starts_with("create"));
  EXPECT_TRUE(
      FromError("it", TroubleOf(error, "secrets is forbidden: User")).remedy.starts_with("grant"));
}

TEST(ExplanationTest, APasswordInAnErrorIsNotRepeated) {
  EXPECT_EQ(TroubleOf("dial http://me:hunter2@proxy\nrefused").message,
            "dial http://me:[redacted]@proxy refused");
}

TEST(FindingListTest, FoldsRepeatsThatDifferOnlyInTheirName) {
  FindingList list;
  const auto add = [&](const std::string& name, const std::string& cause) {
    list.Add({.id = "dead-slot",
              .object = name,
              .summary = "Dead",
              .since = Time(),
              .why = {{name + cause}, "delete it"},
              .name = name});
  };
  add("one", " hangs");
  add("two", " crashed");
  add("three", " hangs");
  const std::vector<reports::Finding> findings = list.At(Time() + 90s + 5ms);
  ASSERT_EQ(findings.size(), 2);
  EXPECT_EQ(findings[0].message, "Dead for 1m30s: one hangs. Remedy: delete it.");
  EXPECT_EQ(findings[0].count, 2);
  EXPECT_EQ(findings[1].count, 1);
}

}  // namespace
}  // namespace arcsim::sim
