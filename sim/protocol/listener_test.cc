#include <gmock/gmock.h>

#include "controller/listener/program.h"
#include "sim/protocol/test_bench.h"

namespace arcsim::listener {
namespace {

using github::TestBench;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// A listener of the scale set "linux", with a stand-in for the API server.
struct ListenerRig {
  explicit ListenerRig(github::Parameters parameters = {}) : bench(std::move(parameters)) {
    EXPECT_TRUE(bench.Run(client->CreateScaleSet({.name = "linux"})).ok());
    bench.sent.clear();
    bench.intercept = [this](const TestBench::Sent& call) -> std::optional<Response> {
      if (call.request.method != "PATCH" || !call.operation.empty()) return std::nullopt;
      const bool of_runner = call.request.path.ends_with("/status");
      (of_runner ? runner_patches : set_patches).push_back(Dump(*call.request.body));
      return Response{.code = of_runner ? runner_code : set_code, .body = Share(Json::object())};
    };
    pod.process.env = {{"LISTENER_CONFIG_PATH", "/config.json"},
                       {"KUBERNETES_SERVICE_HOST", "kubernetes.example"},
                       {"KUBERNETES_SERVICE_PORT", "443"}};
    pod.process.files[std::string(kServiceAccountFolder) + "/token"] = "token";
    pod.process.serve = [this](const Endpoint& opened) {
      endpoint = opened;
      return OpenPort();
    };
  }

  void Start(std::string version = "0.14.2") {
    pod.process.files["/config.json"] = Dump(config);
    pod.Start(RunListener(pod.process, {std::move(version)}));
    bench.clock.Settle();
  }

  void RunOneJob() {
    bench.Queue({.runs_on = {"linux"}, .duration = 30s});
    bench.clock.RunFor(7s);
    bench.StartRunner(*bench.Run(client->GenerateJitConfig(1, "one", "")));
    bench.clock.RunFor(30s);
  }

  std::string Scrape() { return bench.Run(endpoint.handler->Send({.path = "/metrics"}))->text; }

  Strings Operations() const {
    Strings operations;
    for (const TestBench::Sent& call : bench.sent) {
      if (!call.operation.empty()) operations.push_back(call.operation);
    }
    return operations;
  }

  TestBench bench;
  std::shared_ptr<actions::Client> client = bench.NewClient();
  TestBench::Pod& pod = bench.NewPod();
  Json config = Json::parse(R"({"configure_url": "https://github.com/acme", "github_token": "pat",
      "ephemeral_runner_set_namespace": "ci", "ephemeral_runner_set_name": "linux-abcde",
      "max_runners": 5, "runner_scale_set_id": 1, "log_level": "info", "log_format": "text"})");
  Strings set_patches;
  Strings runner_patches;
  int set_code = 200;
  int runner_code = 200;
  Endpoint endpoint;
};

TEST(ListenerTest, PatchesAfterEveryPoll) {
  ListenerRig rig;
  rig.Start();
  rig.RunOneJob();
  rig.bench.clock.RunFor(50s);
  EXPECT_THAT(rig.set_patches, ElementsAre(R"({"spec":{"patchID":0,"replicas":null}})",
                                           R"({"spec":{"patchID":1,"replicas":1}})",
                                           R"({"spec":{"patchID":2,"replicas":1}})",
                                           R"({"spec":{"patchID":3,"replicas":null}})",
                                           R"({"spec":{"patchID":0,"replicas":null}})"));
  EXPECT_THAT(rig.runner_patches, ElementsAre(HasSubstr(R"("jobRepositoryName":"acme/app")")));
}

TEST(ListenerTest, ClosesItsSessionWhenStoppedButNotWhenKilled) {
  ListenerRig stopped;
  stopped.Start();
  stopped.pod.stop.Set();
  stopped.bench.clock.Settle();
  EXPECT_EQ(stopped.pod.exit_code, 1);
  EXPECT_FALSE(stopped.bench.scale_sets[1].session);

  ListenerRig killed;
  killed.Start();
  killed.pod.Kill();
  killed.bench.clock.RunFor(119s);
  EXPECT_TRUE(killed.bench.scale_sets[1].session);
}

TEST(ListenerTest, FinishesTheMessageInHandBeforeStopping) {
  ListenerRig rig;
  rig.bench.delays["acknowledge"] = 5s;
  rig.Start();
  rig.bench.Queue({.runs_on = {"linux"}});
  rig.pod.stop.Set();
  rig.bench.clock.RunFor(5s);
  EXPECT_EQ(rig.set_patches.size(), 2);
  EXPECT_EQ(rig.pod.exit_code, 1);
}

TEST(ListenerTest, OrderOfAcquiringAndAcknowledgingDiffersByRelease) {
  const auto operations = [](std::string version) {
    ListenerRig rig({.flow = github::Flow::kAcquire});
    rig.Start(std::move(version));
    rig.bench.sent.clear();
    rig.bench.Queue({.runs_on = {"linux"}});
    return Join(rig.Operations(), " ");
  };
  EXPECT_EQ(operations("0.13.1"), "acquireJobs acknowledge poll acknowledge poll");
  EXPECT_EQ(operations("0.14.0"), "acknowledge poll");
  EXPECT_EQ(operations("0.14.1"), "acknowledge acquireJobs poll acknowledge poll");
}

TEST(ListenerTest, MissingRunnerIsIgnoredButMissingRunnerSetIsFatal) {
  ListenerRig rig;
  rig.runner_code = 404;
  rig.Start();
  rig.RunOneJob();
  EXPECT_EQ(rig.pod.exit_code, std::nullopt);
  rig.set_code = 404;
  rig.bench.clock.RunFor(50s);
  EXPECT_EQ(rig.pod.exit_code, 1);
  EXPECT_THAT(rig.pod.output, HasSubstr("handling nil message failed: could not patch ephemeral"));
  EXPECT_EQ(rig.Operations().back(), "closeSession");
}

TEST(ListenerTest, RefreshesItsSessionWhenTheQueueTokenExpires) {
  ListenerRig rig;
  rig.Start();
  rig.bench.clock.RunFor(150min);
  EXPECT_EQ(rig.pod.exit_code, std::nullopt);
  EXPECT_EQ(rig.bench.TimesOf("refreshSession").size(), 2);
}

TEST(ListenerTest, ExitsAtOnceOnASessionConflict) {
  ListenerRig rig;
  actions::Session rival(*rig.client, 1);
  ASSERT_TRUE(rig.bench.Run(rival.Open("rival")).ok());
  rig.Start("0.13.0");
  EXPECT_EQ(rig.pod.exit_code, 1);
  EXPECT_THAT(
      rig.pod.output,
      HasSubstr("Application returned an error: createSession failed: failed to create "
                "session: failed to do the session request: actions error: StatusCode 409"));
}

TEST(ListenerTest, RefusesABadConfigBeforeCallingGitHub) {
  const std::tuple<const char*, Json, const char*> cases[] = {
      {"min_runners", 6, R"(MinRunners "6" cannot be greater than MaxRunners "5")"},
      {"github_token", "", "no credentials provided"},
      {"log_level", "2", "invalid log level: 2"},
      {"server_root_ca", "junk", "failed to parse root certificate"},
      {"configure_url", "https://github.com", "invalid config URL"},
      {"vault_type", "safe", "unsupported vault type: safe"},
      {"metrics_addr", "8080", "missing port in address"},
  };
  for (const auto& [key, value, message] : cases) {
    ListenerRig rig;
    rig.config[key] = value;
    rig.Start();
    EXPECT_EQ(rig.pod.exit_code, 1) << key;
    EXPECT_THAT(rig.pod.output, HasSubstr(message));
    EXPECT_THAT(rig.Operations(), IsEmpty());
  }
}

TEST(ListenerTest, CannotReadAnotherReleasesConfig) {
  for (const auto& [version, message] : {std::pair("0.10.1", "GitHubConfigUrl is not provided"),
                                         std::pair("0.11.0", "auth credential is missing")}) {
    ListenerRig rig;
    rig.Start(version);
    EXPECT_THAT(rig.pod.output, HasSubstr(message));
  }
}

TEST(ListenerTest, TakesItsCredentialsFromAVault) {
  ListenerRig rig({.vault_secrets = StringMap{{"arc", R"({"github_token": "hidden"})"}}});
  rig.config.erase("github_token");
  rig.config.update(Json::parse(R"({"vault_type": "azure_key_vault", "vault_lookup_key": "arc",
      "azure_key_vault": {"url": "https://vault.example", "tenant_id": "t", "client_id": "c",
                          "certificate_path": "/cert"}})"));
  rig.pod.process.files["/cert"] = "";
  rig.Start();
  EXPECT_EQ(BearerToken(rig.bench.sent.at(1).request), "hidden");
  EXPECT_TRUE(rig.bench.scale_sets[1].session);
}

TEST(ListenerTest, ReachesGitHubThroughTheProxyOfItsEnvironment) {
  ListenerRig rig;
  rig.pod.process.env["https_proxy"] = "http://proxy.example";
  rig.Start();
  EXPECT_EQ(rig.bench.sent.at(0).request.dialing->proxy, "http://proxy.example");
}

TEST(ListenerTest, ExportsTheDefaultMetrics) {
  ListenerRig rig;
  rig.config["metrics_addr"] = ":8080";
  rig.Start();
  rig.RunOneJob();
  const std::string text = rig.Scrape();
  EXPECT_THAT(text, HasSubstr(R"(gha_max_runners{enterprise="",name="linux-abcde",namespace="ci",)"
                              R"(organization="acme",repository=""} 5)"));
  EXPECT_THAT(text, HasSubstr(R"(gha_job_startup_duration_seconds_sum{enterprise="",)"
                              R"(event_name="push",job_name="build",organization="acme",)"
                              R"(repository="app"} 7)"));
}

TEST(ListenerTest, ChosenMetricsReplaceTheDefaults) {
  ListenerRig rig;
  rig.config["metrics_addr"] = ":8080";
  rig.config["metrics"] = Json::parse(R"({"gauges": {"gha_typo": {}}, "counters":
      {"gha_started_jobs_total": {"labels": ["job_workflow_name", "job_workflow_target"]}}})");
  rig.Start();
  rig.RunOneJob();
  EXPECT_THAT(rig.Scrape(),
              HasSubstr(R"({job_workflow_name="ci",job_workflow_target="heads/main"} 1)"));
  EXPECT_THAT(rig.Scrape(), Not(HasSubstr("gha_max_runners")));
  EXPECT_THAT(rig.pod.output, HasSubstr("unknown metric name name=gha_typo"));
}

TEST(ListenerTest, RepeatedMetricLabelIsAPanic) {
  ListenerRig rig;
  rig.config["metrics_addr"] = ":8080";
  rig.config["metrics"]["gauges"]["gha_idle_runners"]["labels"] = Strings{"name", "name"};
  rig.Start();
  EXPECT_EQ(rig.pod.exit_code, 2);
}

}  // namespace
}  // namespace arcsim::listener
