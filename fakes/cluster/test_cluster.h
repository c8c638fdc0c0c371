#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/yaml.h"
#include "core/client/client.h"
#include "core/runtime/await.h"
#include "fakes/cluster/cluster.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// A fixture: an API server and a cluster with fixed timings, driven as an administrator. Objects
// are written in YAML, and are in the namespace "default" unless they or their key say otherwise.
class ClusterTest : public testing::Test {
 protected:
  static constexpr Duration kPull = 10s;
  // Long enough for a pod of one container to be scheduled, pulled and started.
  static constexpr Duration kStartUp = 12s;

  ClusterTest() {
    options.timings.schedule = 100ms;
    options.timings.node_provision = 2min;
    options.timings.image_pull = kPull;
    options.timings.container_start = 1s;
    options.timings.termination = 1s;
    options.find_program = [this](const Launch& launch) -> std::optional<Program> {
      const auto found = programs.find(launch.image);
      return found != programs.end() ? std::optional(found->second) : std::nullopt;
    };
  }

  // To be called once `options` is as the test wants it.
  void Start() {
    cluster.emplace(Surroundings{clock, trace, server, server, server}, Random(2), options);
    server.SetWebhookTransport(cluster->services());
    clock.Settle();
  }

  template <class T>
  T Await(Task<T> task) {
    return RunToCompletion(clock, std::move(task));
  }

  kube::Resource KindOf(const std::string& kind) const {
    const std::vector<kube::Resource> served = server.Resources();
    const auto found = std::ranges::find(served, kind, &kube::Resource::kind);
    ARCSIM_CHECK(found != served.end());
    return *found;
  }

  kube::Object CreateObject(Json object) {
    const kube::Resource resource = KindOf(Text(object, "kind"));
    if (resource.namespaced) object["metadata"].emplace("namespace", "default");
    return Must(Await(admin.Create(resource, std::move(object))));
  }
  kube::Object Create(const std::string& yaml) { return CreateObject(ParseYamlValue(yaml)); }

  // `spec` is merged over that of a pod with one container, "main", of the image "app:1".
  kube::Object CreatePod(const std::string& name, const std::string& spec = "{}") {
    Json pod = ParseYamlValue("{kind: Pod, spec: {containers: [{name: main, image: 'app:1'}]}}");
    pod["metadata"] = {{"name", name}, {"labels", {{"app", name}}}};
    pod["spec"].update(ParseYamlValue(spec));
    return CreateObject(std::move(pod));
  }

  void Patch(const std::string& kind, const std::string& name, const std::string& yaml) {
    Must(Await(admin.Patch(KindOf(kind), KeyOf(name), ParseYamlValue(yaml))));
  }

  void Delete(const std::string& kind, const std::string& name, const std::string& yaml = "{}") {
    const Status deleted = Await(admin.Delete(KindOf(kind), KeyOf(name), ParseYamlValue(yaml)));
    EXPECT_TRUE(deleted.ok()) << deleted.message();
  }

  bool Exists(const std::string& kind, const std::string& name) {
    return Await(admin.Get(KindOf(kind), KeyOf(name))).ok();
  }
  kube::Object Get(const std::string& kind, const std::string& name) {
    return Must(Await(admin.Get(KindOf(kind), KeyOf(name))));
  }
  Pod GetPod(const std::string& name) { return Pod(Get("Pod", name)); }
  std::vector<kube::Object> List(const std::string& kind, const std::string& labels = "") {
    return Must(Await(admin.List(KindOf(kind), {.labels = labels}))).items;
  }

  // The status of a pod's first container.
  Json MainStatus(const std::string& pod) {
    return Items(GetPod(pod).status(), "containerStatuses").at(0);
  }

  Strings EventMessages(const std::string& reason) {
    Strings messages;
    for (const kube::Object& event : List("Event")) {
      if (Text(event.json(), "reason") == reason) messages.push_back(Text(event.json(), "message"));
    }
    return messages;
  }

  VirtualClock clock;
  Trace trace{clock};
  apiserver::ApiServer server{clock, Random(1), trace};
  kube::Client admin{clock, server, {.token = server.IssueToken("admin", {"system:masters"})}};
  Options options;
  // By image.
  std::map<std::string, Program> programs;
  std::optional<Cluster> cluster;

 private:
  // From "name" or "namespace/name".
  static kube::Key KeyOf(const std::string& name) {
    const std::size_t slash = name.find('/');
    if (slash == std::string::npos) return {"default", name};
    return {name.substr(0, slash), name.substr(slash + 1)};
  }

  template <class T>
  static T Must(Result<T> result) {
    if (!result.ok()) throw std::runtime_error(result.status().message());
    return *std::move(result);
  }
};

}  // namespace arcsim::cluster
