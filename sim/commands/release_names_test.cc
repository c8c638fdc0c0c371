// How the commands take `latest`, a suffix and a release that is not modelled.

#include <gmock/gmock.h>

#include "controller/releases/release.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ReleaseNamesTest = ProgramTest;
using ::testing::HasSubstr;

constexpr const char* kNoSteps = "steps: [{expect: {jobs: {}, count: 0}}]\n";
constexpr const char* kAdvice =
    "the nearest modelled release is 0.9.0; to run this version's real binaries, give "
    "--exec-controller, --exec-listener and --charts";

TEST_F(ReleaseNamesTest, LatestIsResolvedInFlagsVariantsAndSteps) {
  const std::string& newest = releases::Versions().back();
  Write("s.yaml", fmt::format(R"(variants: {{flag: {{}}, own: {{arc: latest}}}}
steps:
- install: {{chart: controller, version: latest}}
- expect: {{objects: {{kind: Deployment, labels: {{app.kubernetes.io/version: {}}}}}}})",
                              newest));
  EXPECT_EQ(Arcsim("run s.yaml --arc latest --json out.json").status, 0);
  const Json report = ReadJson("out.json");
  ASSERT_EQ(Items(report, "scenarios").size(), 2);
  for (const Json& result : Items(report, "scenarios")) EXPECT_EQ(Text(result, "arc"), newest);
  EXPECT_THAT(Arcsim("bench s.yaml --sweep arc=latest," + newest).output,
              HasSubstr(newest + " twice"));
  EXPECT_THAT(Arcsim("releases").output, HasSubstr("`latest` is " + newest));
}

TEST_F(ReleaseNamesTest, EveryCommandRefusesAnUnknownReleaseInTheSameWords) {
  Write("s.yaml", kNoSteps);
  for (const std::string command :
       {"run s.yaml", "bench s.yaml", "check s.yaml", "explore s.yaml --out o", "serve s.yaml",
        "controller", "listener"}) {
    const Ran ran = Arcsim(command + " --arc 0.8.3");
    EXPECT_EQ(ran.status, 2) << command;
    EXPECT_THAT(ran.output, HasSubstr(kAdvice)) << command;
  }
}

TEST_F(ReleaseNamesTest, AnUnknownReleaseInvalidatesOnlyItsOwnVariant) {
  Write("s.yaml", R"(arc: 0.8.3
variants: {inherits: {}, good: {arc: 0.14.2}, in-a-step: {arc: 0.14.2, set: {arc.replicaCount: 2}}}
steps:
- {only: in-a-step, install: {chart: controller, version: 0.7.0}}
- expect: {jobs: {}, count: 0})");
  const Ran ran = Arcsim("run s.yaml");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.output, HasSubstr(fmt::format(
                              "[inherits]\n  s.yaml:1: unknown release \"0.8.3\"; {}", kAdvice)));
  EXPECT_THAT(ran.output, HasSubstr("[in-a-step]\n  s.yaml:4: unknown release \"0.7.0\""));
  EXPECT_THAT(ran.output, HasSubstr("1 passed, 0 failed, 2 invalid"));
  EXPECT_EQ(Arcsim("run s.yaml --variant good").status, 0);
  EXPECT_EQ(Arcsim("run s.yaml --variant inherits --arc 0.9.0").status, 0);
  EXPECT_THAT(Arcsim("lint s.yaml").output, HasSubstr("0 valid, 1 invalid"));
}

TEST_F(ReleaseNamesTest, CheckFailsWhereFluxWould) {
  Write("values.yaml", "maxRunners: 1");
  const Ran ran = Arcsim("check values.yaml --arc 0.10.1+abc");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, HasSubstr(R"(Invalid value: "0.10.1+abc")"));
}

TEST_F(ReleaseNamesTest, TheListSaysWhichReleasesWereNotComparedWithBinaries) {
  EXPECT_THAT(Arcsim("releases").output, HasSubstr("not compared with binaries: 0.15.0, 0.15.1"));
}

}  // namespace
}  // namespace arcsim::cli
