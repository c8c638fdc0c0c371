#include "controller/legacy/webhooks.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/encoding.h"
#include "core/base/yaml.h"
#include "core/kube/json_patch.h"
#include "core/runtime/await.h"

namespace arcsim::legacy {
namespace {

Response Post(const std::string& path, const Json& object, const Traits& traits) {
  Json review = {{"apiVersion", "admission.k8s.io/v1beta1"}};
  review["request"] = {{"uid", "42"}, {"object", object}};
  VirtualClock clock;
  Webhooks webhooks(traits);
  return *RunToCompletion(clock,
                          webhooks.Send({.method = "POST", .path = path, .body = Share(review)}));
}

Json AnswerTo(std::string_view action, const Json& runner,
              const Traits& traits = kTraitsByVersion[1]) {
  const std::string path = fmt::format("/{}-actions-summerwind-dev-v1alpha1-runner", action);
  return At(Post(path, runner, traits).json(), "response");
}

Json Mutated(Json runner, const Traits& traits = kTraitsByVersion[1]) {
  const Json answer = AnswerTo("mutate", runner, traits);
  EXPECT_TRUE(kube::ApplyJsonPatch(runner, Json::parse(*DecodeBase64(Text(answer, "patch")))).ok());
  return runner;
}

TEST(WebhooksTest, APrunedContainerComesBackWithAnEmptyName) {
  EXPECT_EQ(
      At(Mutated(ParseYamlValue("spec: {initContainers: [{}], labels: [], ephemeral: false}")),
         "spec"),
      ParseYamlValue(R"({initContainers: [{name: "", resources: {}}], ephemeral: false,
                               image: "", resources: {}, dockerdContainerResources: {}})"));
}

TEST(WebhooksTest, AnObjectThatIsAlreadyTypedGetsNoPatch) {
  const Json answer = AnswerTo("mutate", Mutated(ParseYamlValue("spec: {repository: a/b}")));
  EXPECT_TRUE(Flag(answer, "allowed"));
  EXPECT_EQ(Text(answer, "uid"), "42");
  EXPECT_FALSE(Has(answer, "patch"));
}

TEST(WebhooksTest, AnOlderControllerDropsFieldsThatItDoesNotKnow) {
  const Json runner = ParseYamlValue("spec: {volumeStorageMedium: Memory}");
  EXPECT_FALSE(Has(Mutated(runner, kTraitsByVersion[0]), "spec", "volumeStorageMedium"));
  EXPECT_TRUE(Has(Mutated(runner, kTraitsByVersion[1]), "spec", "volumeStorageMedium"));
}

TEST(WebhooksTest, ARunnerNeedsExactlyOneScope) {
  EXPECT_TRUE(Flag(AnswerTo("validate", ParseYamlValue("spec: {organization: a}")), "allowed"));
  const Json unscoped = ParseYamlValue("metadata: {name: x}");
  const std::string message =
      R"(Runner.actions.summerwind.dev "x" is invalid: spec.repository: Invalid value: "": )"
      "Spec needs enterprise, organization or repository";
  EXPECT_EQ(Text(AnswerTo("validate", unscoped), "status", "message"), message);
  EXPECT_EQ(At(AnswerTo("validate", unscoped, kTraitsByVersion[0]), "status"),
            (Json{{"code", 403}, {"reason", message}}));
}

TEST(WebhooksTest, WhatCannotBeDecodedIsRefused) {
  const Json answer = AnswerTo("mutate", ParseYamlValue("spec: {labels: build}"));
  EXPECT_FALSE(Flag(answer, "allowed"));
  EXPECT_THAT(Text(answer, "status", "message"), testing::HasSubstr("cannot unmarshal string"));
  EXPECT_EQ(Post("/other", nullptr, kTraitsByVersion[0]).code, 404);
}

}  // namespace
}  // namespace arcsim::legacy
