#include "sim/commands/common/command.h"

#include <gmock/gmock.h>
#include <re2/re2.h>

#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::HasSubstr;

class MergeTest : public ProgramTest {
 protected:
  MergeTest() {
    Write("suite/jobs.yaml", R"(format: 2
variants: {a: {}, b: {seed: 2}, stuck: {set: {linux.template.spec.nodeSelector: {gpu: "1"}}}}
cluster: {nodes: [{name: pool, min: 1, max: 3, cpu: "4", price: 0.2}]}
steps:
- install: {chart: controller}
- install: {chart: scale-set, name: linux, values: {minRunners: 1}}
- jobs: {runsOn: linux, count: 3, every: 20s, duration: 10s}
- expect: {jobs: {result: succeeded}, count: 3, within: 12m})");
    Write("suite/invalid.yaml", "steps: [wiat: 1s]");
  }

  // Gives the highest exit status.
  int RunThreeShards(const std::string& command) const {
    int status = 0;
    for (const int k : {1, 2, 3})
      status = std::max(
          status, Arcsim(fmt::format("{0} --shard {1}/3 --json {1}.json", command, k)).status);
    return status;
  }

  // Only the wall's time differs between two runs.
  static std::string WithoutWallTimes(std::string text) {
    static const RE2 wall(R"("wallSeconds": ?[\d.e-]+| time="[\d.]+"|\S+ (?:of )?wall)");
    RE2::GlobalReplace(&text, wall, "");
    return text;
  }

  void ExpectSameFiles(const Strings& extensions) const {
    for (const std::string& extension : extensions)
      EXPECT_EQ(WithoutWallTimes(Read("merged." + extension)),
                WithoutWallTimes(Read("whole." + extension)))
          << extension;
  }
};

TEST_F(MergeTest, ThreeShardsOfASuiteGiveWhatOneMachineGives) {
  const Ran whole = Arcsim("run suite --json whole.json --junit whole.xml --html whole.html");
  RunThreeShards("run suite");
  const Ran merged =
      Arcsim("merge 3.json 1.json 2.json --json merged.json --junit merged.xml --html merged.html");
  EXPECT_THAT(whole.output, HasSubstr("2 passed, 1 failed, 1 invalid"));
  EXPECT_EQ(WithoutWallTimes(merged.output), WithoutWallTimes(whole.output));
  EXPECT_EQ(merged.status, whole.status);
  ExpectSameFiles({"json", "xml", "html"});
}

TEST_F(MergeTest, ThreeShardsOfASweepGiveWhatOneMachineGives) {
  const std::string sweep =
      "bench suite/jobs.yaml --sweep linux.minRunners=0,2 --seeds 2 --slo p95=20s --patience 5m";
  const Ran whole = Arcsim(sweep + " --json whole.json --csv whole.csv --html whole.html");
  EXPECT_EQ(RunThreeShards(sweep), kExitPassed);
  const Ran merged =
      Arcsim("merge 1.json 2.json 3.json --json merged.json --csv merged.csv --html merged.html");
  EXPECT_EQ(merged.status, whole.status) << merged.output;
  EXPECT_THAT(WithoutWallTimes(whole.output), ::testing::EndsWith(WithoutWallTimes(merged.output)));
  EXPECT_TRUE(Has(ReadJson("merged.json"), "slo"));
  ExpectSameFiles({"json", "csv", "html"});
}

TEST_F(MergeTest, ThreeShardsOfASearchGiveWhatOneMachineGives) {
  const std::string search =
      "explore suite/jobs.yaml --arc 0.13.0 --faults evict,reject --runs 12 --out found";
  const Ran whole = Arcsim(search + " --json whole.json");
  const std::string failure = Read("found/failure-1.yaml");
  RunThreeShards(search);
  std::filesystem::remove_all(PathOf("found"));
  const Ran merged = Arcsim("merge 1.json 2.json 3.json --json merged.json --out found");
  EXPECT_EQ(merged.status, kExitFailed);
  EXPECT_THAT(whole.output, ::testing::EndsWith(merged.output));
  EXPECT_EQ(Read("found/failure-1.yaml"), failure);
  ExpectSameFiles({"json"});
}

TEST_F(MergeTest, RefusesShardsThatAreMissingRepeatedOrOfOtherWork) {
  RunThreeShards("run suite");
  Arcsim("run suite --seed 9 --shard 3/3 --json seed.json");
  Arcsim("run suite --shard 1/2 --json half.json");
  Arcsim("run suite --json plain.json");
  Write("suite/invalid.yaml", "steps: [wiat: 2s]");
  Arcsim("run suite --shard 3/3 --json edited.json");
  Write("cut.json", Read("3.json").substr(0, 100));
  Json stopped = ReadJson("3.json");
  stopped["scenarios"] = Json::array();
  Write("stopped.json", Dump(stopped));
  for (const auto& [last, message] :
       StringMap{{"", "these shards are missing: 3/3"},
                 {"3.json 1.json", "repeats shard 1/3"},
                 {"seed.json", "seed.json: does not belong with 1.json"},
                 {"edited.json", "it had other files"},
                 {"half.json", "it is one of 2 shards, not 3"},
                 {"plain.json", "plain.json: is not a shard"},
                 {"cut.json", "cut.json: is not JSON, or is cut short"},
                 {"stopped.json", "shard 3/3 did not finish"},
                 {"3.json --csv a.csv", "do not take --csv"},
                 {"3.json --json 3.json", "is an input"}}) {
    const Ran merged = Arcsim("merge 1.json 2.json " + last);
    EXPECT_EQ(merged.status, kExitBadInput) << last;
    EXPECT_THAT(merged.output, HasSubstr(message));
  }
}

}  // namespace
}  // namespace arcsim::cli
