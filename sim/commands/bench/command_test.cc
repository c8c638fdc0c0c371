#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "sim/commands/bench/sweep.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::HasSubstr;

class BenchCommandTest : public ProgramTest {
 protected:
  BenchCommandTest() {
    Write("s.yaml", R"(steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - wait: 2m
  - jobs: {runsOn: linux, every: 1m, count: 3}
)");
  }

  // Runs the scenario, and gives its JSON report.
  Json Bench(const std::string& flags, int status = 0) {
    const Ran ran = Arcsim("bench s.yaml --json out.json " + flags);
    EXPECT_EQ(ran.status, status) << ran.output;
    output = ran.output;
    return ReadJson("out.json");
  }

  std::string output;
};

TEST_F(BenchCommandTest, SweepsEveryCombinationOfKeys) {
  const Json report = Bench(
      "--sweep arc=0.13.1,0.14.2 --sweep arc.flags.runnerMaxConcurrentReconciles=1,4 --csv out.csv "
      "--html out.html");
  Strings labels;
  for (const Json& setting : Items(report, "settings")) {
    labels.push_back(
        ReplaceAll(Text(setting, "label"), "arc.flags.runnerMaxConcurrentReconciles", "workers"));
    EXPECT_EQ(Text(Items(setting, "runs").at(0), "arc"), Text(setting, "values", "arc"));
    EXPECT_EQ(At(setting, "simulated", "jobs", "mean"), 3);
  }
  EXPECT_EQ(labels, (Strings{"arc=0.13.1 workers=1", "arc=0.13.1 workers=4", "arc=0.14.2 workers=1",
                             "arc=0.14.2 workers=4"}));
  EXPECT_THAT(output, HasSubstr("4 of 4 runs done"));
  EXPECT_THAT(output, HasSubstr("of wall time"));
  EXPECT_EQ(std::ranges::count(Read("out.csv"), '\n'), 5);
  EXPECT_THAT(Read("out.html"), HasSubstr("<svg"));
}

TEST_F(BenchCommandTest, SeedsGiveIntervalsThatDoNotDependOnThreads) {
  const Json setting = Items(Bench("--seeds 3 --seed 7 --parallel 3"), "settings").at(0);
  EXPECT_GT(At(setting, "simulated", "p50", "ci95"), 0);
  EXPECT_EQ(Int(Items(setting, "runs").at(2), "seed"), 9);
  EXPECT_EQ(At(Items(Bench("--seeds 3 --seed 7 --parallel 1"), "settings").at(0), "simulated"),
            At(setting, "simulated"));
}

TEST_F(BenchCommandTest, AnSloNamesTheCheapestSettingOrFails) {
  EXPECT_EQ(Text(Bench("--sweep linux.minRunners=3,0,1 --slo p95=5s"), "slo", "cheapest"),
            "linux.minRunners=1");
  EXPECT_THAT(output, HasSubstr("The cheapest setting that meets p95=5s is linux.minRunners=1"));
  EXPECT_FALSE(Has(Bench("--slo p50=1m,max=1s", 1), "slo", "cheapest"));
  EXPECT_THAT(output, HasSubstr("No setting meets p50=1m and max=1s"));
}

constexpr std::string_view kTwoScaleSets = R"(
variants:
  huge: {cluster: {nodes: [{name: ci, count: 1, cpu: 64, price: 3.2}]}}
  small: {cluster: {nodes: [{name: ci, count: 2, cpu: 4, price: 0.2}]}}
  spot: {cluster: {nodes: [{name: ci, count: 2, cpu: 8, price: 0.1}]}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: busy}
  - install: {chart: scale-set, name: slow, values: {runnerScaleSetName: rare, maxRunners: 1}}
  - wait: 2m
  - jobs: {runsOn: busy, count: 20, every: 20s}
  - jobs: {runsOn: rare, count: 2, duration: 10m}
)";

TEST_F(BenchCommandTest, EachCostChoosesItsOwnCheapestAndNodeHoursWarnOfSizes) {
  Write("s.yaml", kTwoScaleSets);
  EXPECT_EQ(Text(Bench("--slo p95=1m"), "slo", "cheapest"), "variant=spot");
  EXPECT_EQ(Text(Bench("--slo p95=1m --cost cpu"), "slo", "cheapest"), "variant=small");
  EXPECT_THAT(output, ::testing::Not(HasSubstr("differ in size")));
  EXPECT_EQ(Text(Bench("--slo p95=1m --cost nodes"), "slo", "cheapest"), "variant=huge");
  EXPECT_THAT(output, HasSubstr("the nodes differ in size (4 CPUs; 64 CPUs; 8 CPUs)"));
  EXPECT_THAT(output, HasSubstr("--cost price would choose variant=spot"));
}

TEST_F(BenchCommandTest, EveryOutputHasEachScaleSetAndSaysWhenThePooledFigureHidesOne) {
  Write("s.yaml", kTwoScaleSets);
  const Json setting =
      Items(Bench("--variant small --slo p95=1m --csv out.csv --html out.html"), "settings").at(0);
  EXPECT_GT(At(setting, "scaleSets", "rare", "simulated", "p95", "mean"), 600);
  EXPECT_EQ(At(setting, "scaleSets", "busy", "simulated", "jobs", "mean"), 20);
  EXPECT_EQ(Text(Items(setting, "hiddenMisses").at(0), "scaleSet"), "rare");
  EXPECT_THAT(output, HasSubstr("hides a scale set that misses the SLO"));
  EXPECT_THAT(Read("out.html"), HasSubstr("rare has a p95 of"));
  EXPECT_THAT(Read("out.csv"), HasSubstr(",rare.p95SimulatedSeconds,"));
  EXPECT_THAT(Read("out.csv"), HasSubstr(",true,,rare,"));

  Bench("--variant small --slo busy:p95=1m");
  for (const char* name : {"rare", "slow", "*"}) {
    Bench(fmt::format("--variant small --slo '{}:p95=1m'", name), 1);
    EXPECT_THAT(output, HasSubstr("where rare has a p95 of")) << name;
  }
}

TEST_F(BenchCommandTest, SweepsReachTheClusterTheTimingsAndGitHub) {
  const auto rise = [&](const std::string& flags, const char* figure) {
    const Json report = Bench(flags);
    const auto mean = [&](std::size_t index) {
      return At(Items(report, "settings").at(index), "simulated", figure, "mean").get<double>();
    };
    return mean(1) - mean(0);
  };
  EXPECT_NEAR(rise("--sweep timings.runnerConnect=1s,21s", "p50"), 20, 1);
  EXPECT_GT(rise("--sweep github.batchWindow=0s,20s", "p50"), 10);
  Write("s.yaml", Read("s.yaml") + "variants: {v: {cluster: {nodes: [{name: ci, cpu: 4}]}}}");
  for (const char* group : {"[0]", ".ci"}) {
    EXPECT_NEAR(rise(fmt::format("--sweep 'cluster.nodes{}.count=1,2'", group), "cpuHours"),
                4 * 200 / 3600.0, 0.03);
  }
  Write("s.yaml", ReplaceAll(Read("s.yaml"), "linux", "github"));
  EXPECT_GT(rise("--sweep github.minRunners=0,2", "idleRunnerHours"), 0.05);
}

TEST_F(BenchCommandTest, ASecretThatNoStepMakesGetsAStandIn) {
  Bench("--set linux.githubConfigSecret=mine");
  EXPECT_THAT(output, HasSubstr("Secret arc-runners/mine is only referred to"));
  Write("s.yaml", Read("s.yaml") + R"(  - wait: 10m
  - apply:
      {apiVersion: v1, kind: Secret, metadata: {name: mine, namespace: arc-runners}, stringData: {github_token: a}}
)");
  const Json late = Items(Bench("--set linux.githubConfigSecret=mine"), "settings").at(0);
  EXPECT_GT(At(late, "simulated", "max", "mean"), 600);
}

TEST_F(BenchCommandTest, RecordedWaitsStandBesideSimulatedOnesInEveryOutput) {
  Write("s.yaml", ReplaceAll(Read("s.yaml"), "every: 1m", "trace: jobs.csv"));
  Write("jobs.csv", "queued,started,completed\n0,62,100\n200,262,300\n");
  const Json setting = Items(Bench("--csv out.csv --html out.html"), "settings").at(0);
  EXPECT_EQ(At(setting, "recordedWaits", "recorded", "p50"), 62);
  EXPECT_THAT(Read("out.csv"), HasSubstr(",62,62,true\n"));
  for (const std::string& text : {output, Read("out.html")}) {
    EXPECT_THAT(text, HasSubstr("62.0s"));
    EXPECT_THAT(text, HasSubstr("far from the recorded ones"));
  }
}

TEST_F(BenchCommandTest, AWarmUpLeavesOutTheFirstJobs) {
  EXPECT_EQ(At(Items(Bench("--warm-up 90s"), "settings").at(0), "simulated", "jobs", "mean"), 1);
}

TEST_F(BenchCommandTest, JobsThatNeverStartFailAndAreExplained) {
  const Json setting = Items(Bench("--set linux.maxRunners=0 --patience 20m", 1), "settings").at(0);
  EXPECT_FALSE(Has(setting, "simulated", "p50", "mean"));
  EXPECT_THAT(output, HasSubstr("3 of 3 jobs never started"));
  EXPECT_THAT(output, HasSubstr("job-waiting"));
}

TEST_F(BenchCommandTest, ASettingThatFailsAnExpectationMeetsNoSlo) {
  Write("s.yaml", Read("s.yaml") + "  - expect: {runners: {online: true}, count: 2}\n");
  EXPECT_EQ(Text(Bench("--sweep linux.minRunners=0,2 --slo p95=1h"), "slo", "cheapest"),
            "linux.minRunners=2");
  EXPECT_THAT(output, HasSubstr("s.yaml:6: expect"));
}

TEST_F(BenchCommandTest, AKeyThatMakesNoDifferenceIsPointedOut) {
  Bench("--sweep linux.minRuners=0,1");
  EXPECT_THAT(output, HasSubstr("every value of linux.minRuners gave exactly the same figures"));
}

TEST_F(BenchCommandTest, BadInputIsRefusedWithItsCause) {
  Write("idle.yaml", "steps: [{wait: 1m}]");
  Write("replay.yaml", "steps: [{jobs: {trace: jobs.csv}}]");
  Write("jobs.csv", "queued_at,duration,labels\n0,soon,linux\n");
  for (const auto& [arguments, cause] :
       StringMap{{"missing.yaml", "missing.yaml"},
                 {".", "is a folder"},
                 {"idle.yaml", "without a `jobs` step"},
                 {"replay.yaml", "jobs.csv:2: duration"},
                 {"s.yaml --sweep linux.minRunners", "KEY=VALUE,VALUE"},
                 {"s.yaml --sweep linux.minRunners=1,1", "twice"},
                 {"s.yaml --sweep linux.a=1 --sweep linux.a=2", "twice"},
                 {"s.yaml --sweep linx.minRunners=1", "did you mean \"linux\""},
                 {"s.yaml --sweep arc=0.14", "unknown release \"0.14\""},
                 {"s.yaml --seeds 0", "--seeds"},
                 {"s.yaml --seeds 1000000", "more than 100000 runs"},
                 {"s.yaml --parallel 0", "--parallel"},
                 {"s.yaml --slo p90=1s", "--slo needs p50"},
                 {"s.yaml --slo p95=30", "--slo needs a duration"},
                 {"s.yaml --slo :p95=1s", "--slo needs p50"},
                 {"s.yaml --slo linx:p95=1s", "did you mean \"linux\""},
                 {"s.yaml --cost money", "idle or nodes"},
                 {"s.yaml --cost price", "the default node has none"},
                 {"s.yaml --cost cpu --set 'cluster.nodes=[{name: a}]'", "\"a\" has none"},
                 {"s.yaml --set 'cluster.nodes=[{price: $3}]'", "`price` must be a number"},
                 {"s.yaml --sweep 'cluster.nodes[0].max=1,2'", "cluster.nodes has no item 0"},
                 {"s.yaml --sweep timings.imagePul=1s", "did you mean \"imagePull\""},
                 {"s.yaml --sweep timings.imagePull=1s,soon", "--sweep: `imagePull` must be"},
                 {"s.yaml --warm-up 1h", "no job comes after the warm-up"},
                 {"s.yaml --csv nowhere/out.csv", "nowhere/out.csv"},
                 {"s.yaml --csv out --html out", "two reports"}}) {
    const Ran ran = Arcsim("bench " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.output, HasSubstr(cause)) << arguments;
  }
}

TEST(ShippedWorkloadsTest, AllAreValid) {
  std::size_t points = 0;
  for (const std::filesystem::path& file : ListFolder("bench/workloads")) {
    if (file.extension() == ".yaml") points += sim::PlanSweep(file, "", {}, {}).points.size();
  }
  EXPECT_GT(points, 0);
}

}  // namespace
}  // namespace arcsim::cli
