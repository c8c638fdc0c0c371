#include "sim/faults/fault.h"

#include <set>

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "sim/faults/fault_kinds.h"
#include "sim/scenario/load.h"

namespace arcsim::sim {
namespace {

Fault FaultOf(const std::string& yaml) {
  return Fault::Parse(ParseScenarioText("fault: " + yaml, "test.yaml").Require("fault"), {});
}

TEST(FaultTest, SaysWhichKeyDoesNotFitWhichKind) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{cacheLg: 1s}", R"(unknown key "cacheLg" in `fault`; did you mean "cacheLag"?)"},
      {"{name: a}", "`fault` needs one of requests, calls, pods, jobs, image, cacheLag,"},
      {"{cacheLag: 1s, times: 2}", "`times` does not apply to a `cacheLag` fault"},
      {"{cacheLag: 1s, do: evict}", "`do` does not apply to a `cacheLag` fault"},
      {"{pods: {}}", "`fault` needs `do`"},
      {"{pods: {}, do: cancel}", R"(unknown pod fault "cancel"; expected one of evict, reject,)"},
      {"{jobs: {}, do: evict}", R"(unknown job fault "evict"; expected one of cancel)"},
      {"{image: a, do: evict}", R"(unknown image fault "evict"; expected one of failPull)"},
      {"{pods: {}, do: evict, exitCode: 2}", "`exitCode` is for `do: crash`"},
      {"{pods: {runningJob: {}}, do: reject}", "`reject` strikes new pods, which run no job"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(
        [&] { FaultOf(bad.first); },
        ::testing::ThrowsMessage<InputError>(::testing::StartsWith("test.yaml:1: " + bad.second)));
  }
}

TEST(FaultTest, TheKindDecidesHowOftenItActsAndWhetherItMust) {
  EXPECT_EQ(FaultOf("{pods: {}, do: evict}").times, 1);
  EXPECT_EQ(FaultOf("{pods: {}, do: evict, for: 1m}").times, std::nullopt);
  EXPECT_EQ(FaultOf("{calls: {}, code: 500}").times, std::nullopt);
  EXPECT_TRUE(FaultOf("{calls: {}, code: 500}").required);
  EXPECT_FALSE(FaultOf("{calls: {}, code: 500, optional: true}").required);
  EXPECT_FALSE(FaultOf("{image: a, do: failPull}").required);
  EXPECT_TRUE(FaultOf("{image: a, do: failPull, optional: false}").required);
}

TEST(FaultTest, ARevokedTokenStaysOutOfTheDescription) {
  EXPECT_EQ(FaultOf("{revokeToken: secret}").description, "revokeToken");
}

TEST(FaultTest, OfOverlappingFaultsTheLongestLagCountsAndSkewsAddUp) {
  Conditions all;
  for (const char* yaml :
       {"{cacheLag: 5s}", "{cacheLag: 2s}", "{deregistrationLag: 9s}", "{deregistrationLag: 1s}",
        "{assignedJobsSkew: -1}", "{assignedJobsSkew: 3}"}) {
    std::get<Fault::Lasting>(FaultOf(yaml).effect).add_to(all);
  }
  EXPECT_EQ(all.cache_lag, 5s);
  EXPECT_EQ(all.deregistration_lag, 9s);
  EXPECT_EQ(all.assigned_jobs_skew, 2);
}

TEST(FaultTableTest, EveryGeneratorHasAPositionOfItsOwnAndMakesFaultsThatCanBeRead) {
  const FaultTargets targets{
      .points = {{"requests", {{"verb", "create"}}}, {"calls", Json::object()}},
      .pods = 3,
      .jobs = 3,
      .length = 1min};
  std::set<int> positions;
  Random random(1);
  for (const FaultKind& kind : FaultKinds()) {
    for (const FaultGenerator& generator : kind.generators) {
      EXPECT_TRUE(positions.insert(generator.position).second) << generator.name;
      for (int i = 0; i < 20; ++i) {
        const Json fault = generator.at_random(targets, random);
        if (Has(fault, "timings")) continue;
        EXPECT_FALSE(FaultOf(Dump(fault)).required) << fault;
      }
    }
  }
}

TEST(FaultTableTest, TheManualNamesEveryKindAndGenerator) {
  const std::string scenarios = ReadFile("docs/scenarios.md");
  const std::string explore = ReadFile("docs/explore.md");
  for (const FaultKind& kind : FaultKinds()) {
    for (const std::string& word : NamesOf(kind.AllKeys())) {
      EXPECT_NE(scenarios.find(word, scenarios.find("## Faults")), std::string::npos) << word;
    }
    EXPECT_NE(scenarios.find(kind.action, scenarios.find("## Faults")), std::string::npos)
        << kind.action;
    for (const FaultGenerator& generator : kind.generators) {
      EXPECT_NE(explore.find("`" + generator.name + "`"), std::string::npos) << generator.name;
    }
  }
}

}  // namespace
}  // namespace arcsim::sim
