#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/runtime/await.h"
#include "sim/scenario/known_names.h"
#include "sim/scenario/testing.h"
#include "sim/world/metrics.h"

namespace arcsim::sim {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::Passes;
using testing::Play;
using ::testing::StartsWith;

// The steps that are added begin on line 7.
std::string AfterOneJob(int format, std::string_view steps, bool metrics = true) {
  return fmt::format(
      R"(format: {}
steps:
- install: {{chart: controller, values: {{{}}}}}
- install: {{chart: scale-set, name: linux, values: {{maxRunners: 5}}}}
- jobs: {{runsOn: linux, duration: 5s}}
- wait: 90s
{})",
      format,
      metrics ? "metrics: {controllerManagerAddr: ':8080', listenerAddr: ':8080', "
                "listenerEndpoint: /metrics}"
              : "",
      steps);
}

std::string RefusalOfCheck(const std::string& yaml) {
  const reports::ScenarioResult result = Play(yaml);
  if (result.verdict != reports::Verdict::kInvalid) return "it was not refused";
  return result.failures.front().location.ToString() + ": " + result.failures.front().message;
}

Strings NotesOfPass(const std::string& yaml) {
  const reports::ScenarioResult result = Play(yaml);
  EXPECT_EQ(result.verdict, reports::Verdict::kPassed) << reports::ShowResult(result, false);
  return result.notes;
}

TEST(CheckAuditTest, EachKindOfTypoIsNotedInFormat1WithWhatWasMeant) {
  const std::vector<std::pair<std::string, std::string>> typos = {
      {"metrics: {name: gha_complted_jobs_total}", "mean \"gha_completed_jobs_total\""},
      {"metrics: {name: {$contains: complted}}", "any metric that matches"},
      {"metrics: {labels: {job_reslt: failed}}", "mean \"job_result\""},
      {"metrics: {labels: {name: linx}}", "mean \"linux\""},
      {"objects: {kind: Pod, labels: {app.kubernetes.io/componnt: x}}", "/component\""},
      {"objects: {kind: Pod, labels: {actions.github.com/scale-set-name: linx}}", "mean \"linux\""},
      {"objects: {kind: Pod, metadata: {namespace: arc-runner}}", "mean \"arc-runners\""},
      {"objects: {kind: Pod, namespace: production}", "the namespace \"production\""},
      {"objects: {kind: Pod, spec: {containers: [{name: runer}]}}", "mean \"runner\""},
      {"objects: {kind: Pod, spec: {serviceAccountName: defalt}}", "mean \"default\""},
      {"objects: {kind: Deployment, apiVersion: app/v1}", "mean \"apps/v1\""},
      {"objects: {kind: AutoscalingRunnerSet, name: linx}", "mean \"linux\""},
      {"objects: {kind: AutoscalingRunnerSet, spec: {maxRunners: '5'}}", "type integer"},
      {"objects: {kind: EphemeralRunner, status: {ready: 'true'}}", "type boolean"},
      {"objects: {kind: EphemeralRunner, spec: {spec: {containers: {name: runner}}}}", "a map"},
      {"requests: {user: 'system:serviceaccount:arc-systems:arc-gha-rs-controler'}",
       "controller\""},
      {"requests: {group: action.github.com}", "mean \"actions.github.com\""},
      {"requests: {resource: {$in: [secrts]}}", "mean \"secrets\""},
      {"requests: {namespace: arc-sytems}", "mean \"arc-systems\""},
      {"logs: {container: listner}", "mean \"listener\""},
      {"logs: {namespace: {$regex: ^arc-sytem}}", "any namespace that matches"},
      {"calls: {scaleSet: linx}", "mean \"linux\""},
      {"runners: {scaleSet: linx}", "mean \"linux\""},
      {"scaleSets: {name: linx}", "mean \"linux\""},
      {"scaleSets: {labels: [linx]}", "mean \"linux\""},
      {"jobs: {scaleSet: linx}", "mean \"linux\""},
      {"jobs: {runsOn: {$in: [linux, linx]}, result: failed}", "mean \"linux\""},
      {"jobs: {runsOn: Linux}", "mean \"linux\""},
  };
  std::string steps;
  for (const auto& [filter, said] : typos)
    steps += fmt::format("- expect: {{{}, count: 0}}\n", filter);
  const Strings notes = NotesOfPass(AfterOneJob(1, steps));
  ASSERT_EQ(notes.size(), typos.size()) << ::testing::PrintToString(notes);
  for (std::size_t i = 0; i < notes.size(); ++i) {
    EXPECT_THAT(notes[i], AllOf(StartsWith(fmt::format("test.yaml:{}: ", 7 + i)),
                                HasSubstr(typos[i].second)));
  }
}

TEST(CheckAuditTest, Format2RefusesATypoInAnyCheckThatAbsenceSatisfies) {
  for (const char* steps : {"- expect: {jobs: {runsOn: linx}, count: 0}",
                            "- always: {jobs: {runsOn: linx}, count: {$lte: 5}}\n- wait: 1s",
                            "- until: {jobs: {runsOn: linx}, count: 0, within: 1m}",
                            "- expect: {jobs: {}, all: {runsOn: {$not: linx}}}"}) {
    EXPECT_THAT(RefusalOfCheck(AfterOneJob(2, steps)),
                AllOf(StartsWith("test.yaml:7: "), HasSubstr("did you mean \"linux\"?")));
  }
}

TEST(CheckAuditTest, MetricsMustHaveBeenOnUnlessTheCheckIsThatTheyAreOff) {
  const std::string check = "- expect: {metrics: {name: gha_busy_runners, value: 9}, count: 0}";
  EXPECT_THAT(RefusalOfCheck(AfterOneJob(2, check, false)), HasSubstr("no pod ever served"));
  EXPECT_THAT(NotesOfPass(AfterOneJob(2, "- expect: {metrics: {}, count: 0}", false)), IsEmpty());
  EXPECT_THAT(
      NotesOfPass(AfterOneJob(2,
                              "- uninstall: {name: linux}\n- wait: 1m\n- uninstall: {name: arc}\n"
                              "- wait: 1m\n" +
                                  check)),
      IsEmpty());
}

TEST(CheckAuditTest, AnHonestAbsenceIsQuiet) {
  EXPECT_THAT(NotesOfPass(AfterOneJob(2, R"(
- always: {requests: {verb: list, resource: secrets, group: '', code: 403}, count: 0}
- always: {logs: {container: runner, message: {$contains: no such text}}, count: 0}
- expect: {metrics: {name: gha_controller_outdated_ephemeral_runners, value: 1}, count: 0}
- expect: {objects: {kind: Pod, spec: {containers: [{name: dind}]}}, count: 0}
- expect: {objects: {kind: Pod, labels: {runner-pod: {$exists: true}}}, count: 0}
- expect: {objects: {kind: ServiceAccount, name: linux-gha-rs-kube-mode}, count: 0}
- expect: {objects: {kind: EphemeralRunner, status: {phase: Failed}}, count: 0}
- expect: {objects: {kind: EphemeralRunner}, count: 0, within: 1m}
- expect: {jobs: {runsOn: {$not: windows}, result: failed}, count: 0}
- expect: {objects: {kind: Pod, namespace: later}, count: 0}
- apply: {apiVersion: v1, kind: Namespace, metadata: {name: later}}
- wait: 1s)")),
              IsEmpty());
}

TEST(CheckAuditTest, EveryMetricOfTheModelIsKnownBeforeItIsScraped) {
  const auto compare = [](World& world, const reports::ScenarioResult& /*result*/) {
    KnownNames names(world, {});
    const Strings metrics = names.Of(NameKind::kMetric);
    const Strings labels = names.Of(NameKind::kMetricLabel);
    const std::vector<Json> samples =
        RunToCompletion(world.clock(), ScrapeMetrics(world.cluster()));
    EXPECT_GT(samples.size(), metrics.size());
    names.AddMetrics(samples);
    EXPECT_EQ(names.Of(NameKind::kMetric), metrics);
    EXPECT_EQ(names.Of(NameKind::kMetricLabel), labels);
  };
  for (const char* release : {"0.10.1", "latest"}) {
    Simulate(testing::ScenarioOf(AfterOneJob(2, fmt::format("arc: {}", release))),
             {.after_steps = compare});
  }
}

TEST(CheckAuditTest, AnAlwaysNeedsTimeToPass) {
  const std::string steps = "steps:\n- always: {jobs: {}, count: {$lte: 1}}\n";
  EXPECT_THAT(RefusalOfCheck("format: 2\n" + steps), HasSubstr("no time passes"));
  EXPECT_THAT(NotesOfPass(steps), ElementsAre(HasSubstr("no time passes")));
  EXPECT_THAT(NotesOfPass(steps + "- wait: 1s"), IsEmpty());
}

TEST(CheckAuditTest, WithinThatNeverWaitsMayMeanFor) {
  const std::string steps = "format: 2\nsteps:\n- expect: {jobs: {}, count: 0, within: 5m";
  EXPECT_THAT(NotesOfPass(steps + "}"), ElementsAre(HasSubstr("write `for: 5m`")));
  EXPECT_THAT(NotesOfPass(steps + ", for: 5m}"), IsEmpty());
  const std::string findings = "steps:\n- expect: {findings: {}, count: 0, within: 5m}\n";
  EXPECT_THAT(NotesOfPass(findings), ElementsAre(HasSubstr("write `for: 5m`")));
  EXPECT_THAT(NotesOfPass(findings + "- heal: all"), IsEmpty());
}

TEST(CheckAuditTest, AFieldOfNoReleaseIsNotedAndOneOfAnotherReleaseIsNot) {
  EXPECT_THAT(NotesOfPass(AfterOneJob(2, R"(
- patch: {objects: &set {kind: AutoscalingRunnerSet}, merge: {spec: {template: {spec: {nodeSelecter: {a: b}}}}}}
- patch: {objects: *set, merge: {spec: {runnerScaleSetLabels: [a]}}}
- expect: {objects: {kind: AutoscalingRunnerSet, spec: {runnerScaleSetLabels: [a]}}, count: 0}
- expect: {objects: {kind: AutoscalingRunnerSet, spec: {maxRuners: 5}}, count: 0}
- expect: {objects: *set, all: {spec: {template: {spec: {nodeSelecter: {$exists: false}}}}}}
arc: 0.12.1)")),
              ElementsAre(HasSubstr("mean \"nodeSelector\""), HasSubstr("mean \"maxRunners\"")));
}

TEST(CheckAuditTest, LabelsMatchInAnyCaseInFormat2) {
  EXPECT_TRUE(Passes(AfterOneJob(2, R"(
- expect: {scaleSets: {labels: LINUX}}
- fault: {pods: {runningJob: {runsOn: linuX}}, do: crash}
- jobs: {runsOn: Linux}
- expect: {jobs: {result: failed}, within: 20m}
- expect: {jobs: {runsOn: LINUX}, count: 2}
- expect: {jobs: {runsOn: {$exactly: [LINUX]}}, count: 2}
- expect: {jobs: {runsOn: {$contains: NUX}}, count: 2}
- expect: {jobs: {runsOn: {$regex: ^LIN}}, count: 2}
- expect: {jobs: {runsOn: {$not: LINUX}}, count: 0}
- expect: {jobs: {runsOn: LINUX, state: queued}, count: 0})")));
}

TEST(CheckAuditTest, ClosestRecordsBeginWithTheOneThatIsNamed) {
  const auto closest = [](std::string_view filter) {
    const auto result = Play(AfterOneJob(2, fmt::format("- expect: {{{}}}", filter)));
    return result.failures.at(0).closest.at(0);
  };
  EXPECT_THAT(closest("metrics: {name: gha_max_runners, value: 0, labels: {repository: x}}"),
              HasSubstr("name: gha_max_runners"));
  EXPECT_THAT(closest("objects: {kind: Namespace, name: kube-system, labels: "
                      "{kubernetes.io/metadata.name: default}}"),
              StartsWith("Namespace kube-system"));
}

}  // namespace
}  // namespace arcsim::sim
