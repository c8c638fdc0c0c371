#include <gmock/gmock.h>

#include "controller/releases/release.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using RunCommandTest = ProgramTest;

// Four lines, so that a step after them is on line 5.
constexpr std::string_view kTwoJobs = R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, name: linux}
- jobs: {runsOn: linux, count: 2}
)";
constexpr std::string_view kBothSucceed =
    "- expect: {jobs: {result: succeeded}, count: 2, within: 5m}\n";

std::string TwoJobs(std::string_view steps) { return std::string(kTwoJobs).append(steps); }

TEST_F(RunCommandTest, EachKindOfFalseExpectationExitsOneAndItsTrueTwinZero) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"- expect: {jobs: {result: succeeded}, count: @, within: 5m}", "2", "3"},
      {"- expect: {jobs: {state: completed}, all: {result: @}, within: 5m}", "succeeded", "failed"},
      {"- expect: {jobs: {state: running}, within: 5m, for: @}", "30s", "2m"},
      {"- always: {jobs: {state: running}, count: {$lte: @}}\n- wait: 5m", "2", "1"},
      {"- expect: {jobs: {state: completed}, count: 2, latency: {p95: {$lt: @}}, within: 5m}", "1m",
       "1s"}};
  for (const auto& [step, holds, fails] : cases) {
    const std::size_t gap = step.find('@');
    Write("true.yaml", TwoJobs(std::string(step).replace(gap, 1, holds)));
    Write("false.yaml", TwoJobs(std::string(step).replace(gap, 1, fails)));
    EXPECT_EQ(Arcsim("run true.yaml").status, 0) << step;
    const Ran ran = Arcsim("run false.yaml");
    EXPECT_EQ(ran.status, 1) << step;
    EXPECT_THAT(ran.output,
                AllOf(HasSubstr("false.yaml:5"), HasSubstr("expected:"), HasSubstr("found:")));
  }
}

TEST_F(RunCommandTest, ACheckThatCouldNeverFailExitsTwoWithItsLineAndCause) {
  const std::vector<std::array<std::string, 2>> cases = {
      {"expect: {jobs: {}, cuont: 0}", R"(did you mean "count"?)"},
      {"expcet: {jobs: {}}", R"(did you mean "expect"?)"},
      {"expect: {jobs: {}, count: {$ltee: 1}}", R"(did you mean "$lte"?)"},
      {"{expect: {jobs: {}}, only: fixed}", R"(unknown variant "fixed")"},
      {"expect: {jobs: {stat: running}, count: 0}", R"(did you mean "state"?)"},
      {"expect: {jobs: {state: runing}, count: 0}", R"(did you mean "running"?)"},
      {"expect: {calls: {operation: pol}, count: 0}", R"(did you mean "poll"?)"},
      {"expect: {logs: {level: fatal}, count: 0}", "expected one of debug, info, warn, error"},
      {"expect: {requests: {code: '403'}, count: 0}", "must be a number"},
      {"expect: {requests: {resource: secret}, count: 0}", R"(did you mean "secrets"?)"},
      {"expect: {objects: {kind: Pod}, all: {metadata: {finalizers: []}}}",
       "[] matches every list"},
      {"expect: {objects: {kind: Pod, status: {phse: Failed}}, count: 0}",
       R"(did you mean "phase"?)"},
      {"expect: {objects: {kind: EphemeralRuner}, count: 0}", R"(did you mean "EphemeralRunner"?)"},
      {"expect: {objects: {kind: EphemeralRunner, stauts: {}}, count: 0}",
       R"(did you mean "status"?)"},
      {"expect: {objects: {kind: EphemeralRunner, status.phase: Failed}, count: 0}",
       "unknown field"},
      {"expect: {requests: {subresource: stauts}, count: 0}", R"(did you mean "status"?)"},
      {"expect: {jobs: {id: {$gt: 5, $lt: 2}}, count: 0}", "no value lies between"},
      {"always: {objects: {kind: Pods}, count: 0}", "never served"},
      {"expect: {objects: {name: a}, count: 0}", "needs `kind`"},
      {"expect: {jobs: {}, count: {$gte: 0}}", "cannot fail"},
      {"expect: {jobs: {}, all: {}}", "cannot fail"},
      {"expect: {jobs: {}, latency: {max: {$gte: 0s}}}", "cannot fail"},
      {"expect: {jobs: {}, count: 0, all: {state: running}}", "no record to look at"},
      {"expect: {jobs: {}, latency: {max: {$lt: 1s}}, within: 1m}", "needs a `count`"},
      {"expect: {jobs: {id: {$saved: first}}, count: 0}", "unknown saved value"},
      {"expect: {logs: {}, since: later, count: 0}", "no earlier step is named"},
      {"wait: 1m", "no `expect`, `always` or `error`"}};
  for (const auto& [step, cause] : cases) {
    Write("bad.yaml", TwoJobs("- " + step));
    const Ran ran = Arcsim("run bad.yaml");
    EXPECT_EQ(ran.status, 2) << step;
    EXPECT_THAT(ran.output, AllOf(HasSubstr("bad.yaml:5: "), HasSubstr(cause))) << step;
  }
}

TEST_F(RunCommandTest, TheSameSeedGivesTheSameTraceAloneOrInParallel) {
  Write("suite/a.yaml", "variants: {one: {}, two: {arc: 0.11.0}}\n" + TwoJobs(kBothSucceed));
  Write("suite/b.yml", "steps: [{expect: {jobs: {}, count: 0}}]");
  ASSERT_EQ(Arcsim("run suite --seed 5 --trace first").status, 0);
  ASSERT_EQ(Arcsim("run suite --seed 5 --trace again").status, 0);
  ASSERT_EQ(Arcsim("run suite --seed 5 --trace parallel --parallel 2").status, 0);
  ASSERT_EQ(Arcsim("run suite --seed 6 --trace other").status, 0);
  EXPECT_THAT(Read("first"), HasSubstr(R"("kind":"EphemeralRunner")"));
  EXPECT_TRUE(Read("again") == Read("first"));
  EXPECT_TRUE(Read("parallel") == Read("first"));
  EXPECT_NE(Read("other").size(), Read("first").size());
}

TEST_F(RunCommandTest, JsonHasAnEntryPerVariantAndReleaseAndStagesThatAddUp) {
  Write("a.yaml", "variants: {follows: {}, pinned: {arc: 0.11.0}}\n" +
                      TwoJobs("- expect: {jobs: {state: running}, count: 2, within: 5m}"));
  EXPECT_THAT(Arcsim("run a.yaml --arc all --json out.json").output, HasSubstr("0.10.0  0.10.1"));
  const Json report = ReadJson("out.json");
  ASSERT_EQ(Items(report, "scenarios").size(), releases::Versions().size() + 1);
  const Json& pinned = Items(report, "scenarios").back();
  EXPECT_EQ(Text(pinned, "variant"), "pinned");
  EXPECT_EQ(Text(pinned, "arc"), "0.11.0");
  EXPECT_EQ(Text(pinned, "status"), "passed");
  const Json& latency = At(pinned, "latency");
  EXPECT_EQ(Int(latency, "count"), 2);
  double stages = 0;
  for (const Json& mean : At(latency, "stages")) stages += mean.get<double>();
  EXPECT_NEAR(stages, (At(latency, "p50").get<double>() + At(latency, "max").get<double>()) / 2,
              1e-6);
}

TEST_F(RunCommandTest, FlagsSelectScenariosAndOverrideValues) {
  Write("s/a.yaml",
        "name: Alpha\ntags: [quick]\nvariants: {x: {}, z: {}}\nset: {linux.maxRunners: 1}\n" +
            TwoJobs("- expect: {objects: {kind: AutoscalingRunnerSet, spec: {maxRunners: 4}}}"));
  Write("s/b.yaml", "name: Beta\nsteps: [{expect: {jobs: {}, count: 0}}]");
  Write("s/values.yaml", "minRunners: 1");
  EXPECT_THAT(Arcsim("run s").output, HasSubstr("1 passed, 2 failed"));
  EXPECT_THAT(Arcsim("run --set linux.maxRunners=4 s").output, HasSubstr("3 passed, 0 failed"));
  EXPECT_THAT(Arcsim("run s --tag quick").output, HasSubstr("0 passed, 2 failed"));
  EXPECT_THAT(Arcsim("run s --filter beta").output, HasSubstr("1 passed, 0 failed"));
  EXPECT_THAT(Arcsim("run s --variant z").output,
              AllOf(HasSubstr("Alpha [z]"), Not(HasSubstr("[x]"))));
}

TEST_F(RunCommandTest, BadUsageExitsTwoAndSaysWhy) {
  Write("s/a.yaml", TwoJobs(kBothSucceed));
  Write("empty/values.yaml", "minRunners: 1");
  const std::vector<std::array<std::string, 2>> cases = {
      {"run empty", "no scenario found"},
      {"run absent.yaml", "No such file"},
      {"run s --filter nothing", "no scenario found"},
      {"run s --arc 0.8.3", "unknown release"},
      {"run s --seed -1", "whole number"},
      {"run s --set linx.minRunners=1", R"(did you mean "linux"?)"},
      {"run s --jsno out", R"(did you mean "--json"?)"},
      {"run s --json absent/out.json", "cannot be written"},
      {"rnu s", R"(did you mean "run"?)"}};
  for (const auto& [arguments, cause] : cases) {
    const Ran ran = Arcsim(arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.output, AllOf(HasSubstr(cause), Not(HasSubstr("PASS")))) << arguments;
  }
}

TEST_F(RunCommandTest, OneBadFileDoesNotStopTheRestAndShowsInTheReport) {
  Write("s/a.yaml", "steps:\n- wait: [1m\n");
  Write("s/b.yaml", TwoJobs(kBothSucceed));
  EXPECT_EQ(Arcsim("run s --json out.json").status, 2);
  const Json report = ReadJson("out.json");
  EXPECT_EQ(Text(Items(report, "scenarios").at(0), "status"), "invalid");
  EXPECT_EQ(Text(Items(report, "scenarios").at(1), "status"), "passed");
}

TEST_F(RunCommandTest, AChartsPathIsRenderedByHelmWhichIsToldTheControllersAccount) {
  Write("a$(b)/Chart.yaml", "name: gha-runner-scale-set");
  Write("bin/helm", R"(#!/bin/sh
while read -r line; do values="$values$line "; done
echo "{apiVersion: v1, kind: ConfigMap, metadata: {name: seen}, data: {values: '$values', release: '$8'}}")");
  std::filesystem::permissions(PathOf("bin/helm"), std::filesystem::perms::owner_all);
  Write("a.yaml", R"yaml(steps:
- install: {chart: controller}
- install: {chart: ./a$(b), name: a$(b)}
- expect:
    objects: {kind: ConfigMap, namespace: arc-runners}
    all: {data: {release: a$(b), values: {$contains: arc-gha-rs-controller}}})yaml");
  const Ran with_helm = Arcsim("run a.yaml", "PATH=$PWD/bin");
  EXPECT_EQ(with_helm.status, 0) << with_helm.output;
  const Ran without = Arcsim("run a.yaml", "PATH=");
  EXPECT_EQ(without.status, 2);
  EXPECT_THAT(without.output, HasSubstr("install Helm"));
}

TEST_F(RunCommandTest, AMisspeltValueGetsANoteAndAReportNeverReplacesItsScenario) {
  const std::string scenario = R"(steps:
- install: {chart: controller, values: {replicaCuont: 2}}
- expect: {objects: {kind: Deployment}})";
  Write("typo.yaml", scenario);
  EXPECT_THAT(Arcsim("run typo.yaml").output,
              testing::HasSubstr("typo.yaml:2: ARC 0.14.2 ignores the value replicaCuont"));
  EXPECT_EQ(Arcsim("run . --json typo.yaml").status, 2);
  EXPECT_EQ(Read("typo.yaml"), scenario);
}

TEST_F(RunCommandTest, SetWarnsOfItsOwnIgnoredValues) {
  Write("a.yaml", R"(steps:
- install: {chart: controller, values: {old: 1}}
- expect: {objects: {kind: Deployment}})");
  const Ran ran = Arcsim("run a.yaml --set arc.replicaCuont=2");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(
      ran.output,
      HasSubstr("warning: --set: ignored-value: ARC 0.14.2 ignores the value replicaCuont"));
  EXPECT_THAT(ran.output,
              testing::Not(HasSubstr("ignored-value: ARC 0.14.2 ignores the value old")));
}

}  // namespace
}  // namespace arcsim::cli
