#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "controller/charts/charts.h"
#include "core/base/yaml.h"
#include "core/client/client.h"
#include "core/runtime/await.h"
#include "fakes/apiserver/api_server.h"
#include "fakes/apiserver/auth/rbac.h"
#include "fakes/schema/custom_schema.h"

namespace arcsim::bench {
namespace {

const kube::Resource kRunners{"actions.github.com", "v1alpha1", "ephemeralrunners",
                              "EphemeralRunner"};

SharedJson RunnerCrd() {
  const Result<charts::Manifests> chart = charts::Render({.name = "arc", .ns = "arc-systems"});
  return *std::ranges::find(chart->crds, kRunners.kind, [](const SharedJson& crd) {
    return Text(*crd, "spec", "names", "kind");
  });
}

Json SampleRunner() {
  Json runner = ParseYamlValue(R"(
    apiVersion: actions.github.com/v1alpha1
    kind: EphemeralRunner
    metadata: {name: runner, namespace: default}
    spec:
      githubConfigUrl: https://github.com/acme
      githubConfigSecret: github
      runnerScaleSetId: 1
      spec:
        restartPolicy: Never
        containers:
          - name: runner
            image: ghcr.io/actions/actions-runner:latest
            command: [/home/runner/run.sh]
  )");
  for (int i = 0; i < 10; ++i) {
    runner["metadata"]["labels"][fmt::format("actions.github.com/label-{}", i)] = "linux";
  }
  return runner;
}

// An API server that serves EphemeralRunners, with its administrator's client.
class RunnerServer {
 public:
  RunnerServer() { Await(client_.Create(kube::kCustomResourceDefinitions, *RunnerCrd())); }

  kube::Object Create(Json runner) { return Await(client_.Create(kRunners, std::move(runner))); }

  void Delete(const kube::Object& runner) {
    ARCSIM_CHECK(RunToCompletion(clock_, client_.Delete(kRunners, runner.key())).ok());
  }

  // Each call is a change. A second passes first, so that the watch history stays bounded.
  void PatchStatus(const kube::Object& runner) {
    clock_.RunFor(1s);
    const Json patch = {{"status", {{"runnerId", ++patches_}}}};
    Await(client_.PatchStatus(kRunners, runner.key(), patch));
  }

  std::shared_ptr<Stream> WatchAfter(const kube::Object& runner) {
    return Await(client_.Watch(kRunners, {}, {{"resourceVersion", runner.resource_version()}}));
  }

  void Hear(Stream& watch) { ARCSIM_CHECK(RunToCompletion(clock_, watch.Next()).has_value()); }

 private:
  template <class T>
  T Await(Task<Result<T>> request) {
    Result<T> reply = RunToCompletion(clock_, std::move(request));
    ARCSIM_CHECK(reply.ok());
    return *std::move(reply);
  }

  VirtualClock clock_;
  Trace trace_{clock_};
  apiserver::ApiServer server_{clock_, Random(1), trace_};
  kube::Client client_{clock_, server_, {.token = server_.IssueToken("admin", {"system:masters"})}};
  std::int64_t patches_ = 0;
};

void Create(benchmark::State& state) {
  RunnerServer server;
  const Json runner = SampleRunner();
  while (state.KeepRunning()) {
    const kube::Object created = server.Create(runner);
    state.PauseTiming();
    server.Delete(created);
    state.ResumeTiming();
  }
}
BENCHMARK(Create)->Unit(benchmark::kMicrosecond);

void Patch(benchmark::State& state) {
  RunnerServer server;
  const kube::Object runner = server.Create(SampleRunner());
  while (state.KeepRunning()) server.PatchStatus(runner);
}
BENCHMARK(Patch)->Unit(benchmark::kMicrosecond);

// The copy that is pruned is part of the time.
void PruneAndValidate(benchmark::State& state) {
  const schema::CustomSchema schema(*RunnerCrd(), kRunners.version);
  Json written = SampleRunner();
  written["spec"]["spec"]["containers"][0]["imagePulPolicy"] = "Always";
  while (state.KeepRunning()) {
    Json runner = written;
    ARCSIM_CHECK(schema.Decode(runner)->size() == 1);
    ARCSIM_CHECK(schema.Validate(runner, nullptr).empty());
  }
}
BENCHMARK(PruneAndValidate)->Unit(benchmark::kMicrosecond);

// Among this many users, each bound to a role of their own.
void Authorize(benchmark::State& state) {
  VirtualClock clock;
  Trace trace(clock);
  apiserver::Store store(clock, trace);
  const apiserver::Rbac rbac(store);
  Json role = ParseYamlValue(R"(
    rules:
      - {apiGroups: [""], resources: [pods, secrets], verbs: [create, delete, get]}
      - {apiGroups: [actions.github.com], resources: [ephemeralrunners/status], verbs: [patch]}
  )");
  Json binding = ParseYamlValue("{roleRef: {kind: Role}, subjects: [{kind: User}]}");
  for (std::int64_t i = 0; i < state.range(); ++i) {
    const std::string name = fmt::format("user-{}", i);
    role["metadata"] = binding["metadata"] = {{"namespace", "default"}, {"name", name}};
    binding["roleRef"]["name"] = binding["subjects"][0]["name"] = name;
    store.TableOf(kube::kRoles).Put(role, "admin");
    store.TableOf(kube::kRoleBindings).Put(binding, "admin");
  }
  const apiserver::User user{.name = "user-0", .groups = {"system:authenticated"}};
  const apiserver::RequestInfo request{.verb = "patch",
                                       .group = kRunners.group,
                                       .resource = kRunners.plural,
                                       .subresource = "status",
                                       .ns = "default"};
  while (state.KeepRunning()) ARCSIM_CHECK(rbac.Allows(user, request));
}
BENCHMARK(Authorize)->Arg(10)->Arg(1'000)->Unit(benchmark::kMicrosecond);

// One patch, heard by this many watchers.
void WatchFanOut(benchmark::State& state) {
  RunnerServer server;
  const kube::Object runner = server.Create(SampleRunner());
  std::vector<std::shared_ptr<Stream>> watches(state.range());
  for (std::shared_ptr<Stream>& watch : watches) watch = server.WatchAfter(runner);
  while (state.KeepRunning()) {
    server.PatchStatus(runner);
    for (const std::shared_ptr<Stream>& watch : watches) server.Hear(*watch);
  }
}
BENCHMARK(WatchFanOut)->Arg(1)->Arg(10)->Arg(100)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace arcsim::bench
