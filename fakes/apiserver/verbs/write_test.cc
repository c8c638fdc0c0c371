#include "fakes/apiserver/test_server.h"

namespace arcsim::apiserver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class WriteTest : public ServerTest {
 protected:
  Response PostText(const std::string& target, const std::string& text) {
    Request request = Make("POST", target);
    request.text = text;
    return Send(std::move(request));
  }
};

TEST_F(WriteTest, AStaleResourceVersionConflicts) {
  const std::string first = Version(Create(kMaps, "metadata: {name: a}"));
  const std::string update =
      "{metadata: {name: a, resourceVersion: '" + first + "'}, data: {k: v}}";
  EXPECT_EQ(Put(kMaps + "/a", update).code, 200);
  EXPECT_EQ(Put(kMaps + "/a", update).code, 409);
  EXPECT_EQ(Patch(kMaps + "/a", update).code, 409);
}

TEST_F(WriteTest, TheTraceHearsOnlyOfWritesThatChangeSomething) {
  std::vector<event::ObjectChanged> changes;
  const auto heard = trace.On<event::ObjectChanged>(
      [&](Time /*time*/, const event::ObjectChanged& change) { changes.push_back(change); });
  const Response created = Create(kMaps, "{metadata: {name: a}, data: {k: v}}");
  EXPECT_EQ(Version(Patch(kMaps + "/a", "data: {k: v}")), Version(created));
  EXPECT_EQ(Text(Patch(kMaps + "/a?dryRun=All", "data: {k: w}").json(), "data", "k"), "w");
  EXPECT_EQ(Delete(kMaps + "/a").code, 200);

  ASSERT_EQ(changes.size(), 2);
  EXPECT_EQ(changes[0].user, "admin");
  EXPECT_EQ(changes[0].after, created.body)
      << "the store, the reply and the trace share one object";
  EXPECT_EQ(changes[1].before, created.body);
  EXPECT_EQ(changes[1].after, nullptr);
}

TEST_F(WriteTest, StatusAndSpecAreWrittenApartAndOnlySpecMovesTheGeneration) {
  DefineCogs();
  Create(kCogs, Cog("metadata: {name: a}, spec: {size: 1}, status: {phase: Lost}"));
  const std::string both = "{spec: {size: 2}, status: {phase: Up}}";
  Json cog = Patch(kCogs + "/a/status", both).json();
  EXPECT_EQ(Int(cog, "spec", "size"), 1);
  EXPECT_EQ(Text(cog, "status", "phase"), "Up");
  EXPECT_EQ(Int(cog, "metadata", "generation"), 1);

  cog = Patch(kCogs + "/a", "{spec: {size: 2}, status: {phase: Down}}").json();
  EXPECT_EQ(Text(cog, "status", "phase"), "Up");
  EXPECT_EQ(Int(cog, "metadata", "generation"), 2);
}

TEST_F(WriteTest, UnknownFieldsWarnOrFailAndAreTracedUnderTheGeneratedName) {
  DefineCogs();
  std::vector<event::FieldPruned> pruned;
  const auto heard = trace.On<event::FieldPruned>(
      [&](Time /*time*/, const event::FieldPruned& field) { pruned.push_back(field); });
  const std::string cog = Cog("metadata: {generateName: a-}, spec: {sise: 1}");
  EXPECT_EQ(Post(kCogs + "?fieldValidation=Strict", cog).code, 400);
  const Response created = Create(kCogs, cog);

  EXPECT_EQ(created.headers.Get("warning"), R"(299 - "unknown field \"spec.sise\"")");
  ASSERT_EQ(pruned.size(), 1);
  EXPECT_EQ(pruned[0].name, Text(created.json(), "metadata", "name"));
  EXPECT_EQ(pruned[0].near_spelling, "size");
  EXPECT_EQ(pruned[0].crd, "cogs.example.com");
}

TEST_F(WriteTest, ComplaintsAboutTextComeInTheOrderWritten) {
  EXPECT_THAT(Message(PostText(kMaps + "?fieldValidation=Strict",
                               R"({"z": 1, "metadata": {"name": "a:", "name": "a"}, "b": 2})")),
              testing::EndsWith(
                  R"(unknown field "z", duplicate field "metadata.name", unknown field "b")"));
  EXPECT_THAT(Message(PostText(kMaps, R"({"a" 1})")),
              HasSubstr("invalid character '1' after object key"));
}

TEST_F(WriteTest, TheLastOfARepeatedYamlKeyWinsWithAWarning) {
  Request request = Make("POST", kMaps);
  request.headers.Add("content-type", "application/yaml");
  request.text = "metadata: {name: a}\ndata: {k: first, k: last}";
  const Response created = Send(std::move(request));
  EXPECT_EQ(Text(created.json(), "data", "k"), "last");
  EXPECT_THAT(created.headers.Get("warning"), HasSubstr("already set in map"));
}

TEST_F(WriteTest, AnApplyStartsTheTrackingOfManagers) {
  EXPECT_FALSE(Has(Create(kMaps, "metadata: {name: a}").json(), "metadata", "managedFields"));
  const auto apply = [&](const std::string& query, const std::string& value) {
    return Patch(kMaps + "/a?fieldManager=" + query,
                 "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: " + value + "}}",
                 "apply-patch+yaml");
  };
  EXPECT_EQ(apply("helm", "one").code, 200);
  EXPECT_EQ(Patch(kMaps + "/a?fieldManager=editor", "data: {k: two}").code, 200);
  EXPECT_THAT(Message(apply("helm", "one")), HasSubstr(R"(conflict with "editor")"));
  EXPECT_EQ(Text(apply("helm&force=true", "one").json(), "data", "k"), "one");
}

TEST_F(WriteTest, AFinalizerHoldsAnObjectUntilItIsTakenOff) {
  Create(kMaps, "metadata: {name: a, finalizers: [example.com/hold]}");
  EXPECT_TRUE(Has(Delete(kMaps + "/a").json(), "metadata", "deletionTimestamp"));
  EXPECT_THAT(Message(Post(kMaps, "metadata: {name: a}")), HasSubstr("object is being deleted"));
  EXPECT_EQ(Patch(kMaps + "/a", "metadata: {finalizers: null}").code, 200);
  EXPECT_EQ(Get(kMaps + "/a").code, 404);
}

TEST_F(WriteTest, ForegroundDeletionLeavesTheCollectorAFinalizer) {
  Create(kMaps, "metadata: {name: a}");
  EXPECT_EQ(Delete(kMaps + "/a?uid=other").code, 409);
  EXPECT_THAT(ToStrings(At(Delete(kMaps + "/a?propagationPolicy=Foreground").json(), "metadata",
                           "finalizers")),
              ElementsAre("foregroundDeletion"));
}

TEST_F(WriteTest, AShortenedGracePeriodCountsFromTheFirstDeletion) {
  Create(kPodsPath, Pod("a"));
  Create(kPodsPath + "/a/binding", "{metadata: {name: a}, target: {name: node}}");
  const auto deadline = [&](const std::string& query) {
    return Text(Delete(kPodsPath + "/a" + query).json(), "metadata", "deletionTimestamp");
  };
  EXPECT_EQ(deadline(""), "2026-01-01T00:00:30Z");
  clock.RunFor(5s);
  EXPECT_EQ(deadline("?gracePeriodSeconds=60"), "2026-01-01T00:00:30Z");
  EXPECT_EQ(deadline("?gracePeriodSeconds=10"), "2026-01-01T00:00:10Z");
  EXPECT_EQ(Get(kPodsPath + "/a").code, 200);
  deadline("?gracePeriodSeconds=0");
  EXPECT_EQ(Get(kPodsPath + "/a").code, 404);
}

TEST_F(WriteTest, ANamespaceGoesOnlyOnceItIsFinalized) {
  const std::string path = "/api/v1/namespaces/x";
  Create("/api/v1/namespaces", "metadata: {name: x}");
  EXPECT_EQ(Text(Delete(path).json(), "status", "phase"), "Terminating");
  EXPECT_EQ(Post(path + "/configmaps", "metadata: {name: a}").code, 403);
  Patch(path, "spec: {finalizers: []}");
  EXPECT_EQ(Get(path).code, 200);
  EXPECT_EQ(Put(path + "/finalize", "metadata: {name: x}").code, 200);
  EXPECT_EQ(Get(path).code, 404);
}

TEST_F(WriteTest, EvictionsSpendADisruptionBudget) {
  const std::string budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
  Create(budgets, "{metadata: {name: b}, spec: {minAvailable: 1, selector: {}}}");
  Patch(budgets + "/b/status", "status: {observedGeneration: 1, disruptionsAllowed: 1}");
  const auto evict = [&](const std::string& name) {
    Create(kPodsPath, Pod(name, "nodeName: node"));
    Patch(kPodsPath + "/" + name + "/status", "status: {phase: Running}");
    return Post(kPodsPath + "/" + name + "/eviction", "metadata: {name: " + name + "}").code;
  };
  EXPECT_EQ(evict("a"), 201);
  EXPECT_EQ(evict("b"), 429);
}

TEST_F(WriteTest, ScaleWritesOneFieldOfItsParent) {
  const std::string deployments = "/apis/apps/v1/namespaces/default/deployments";
  Create(
      deployments,
      "{metadata: {name: a}, spec: {selector: {matchLabels: {k: v}}, template: {metadata: {labels: "
      "{k: v}}, spec: {containers: [{name: c, image: i}]}}}}");
  EXPECT_EQ(
      Text(Patch(deployments + "/a/scale", "spec: {replicas: 3}").json(), "status", "selector"),
      "k=v");
  EXPECT_EQ(Int(Get(deployments + "/a").json(), "spec", "replicas"), 3);
  EXPECT_EQ(Patch(deployments + "/a/scale", "spec: {replicas: -1}").code, 422);
}

TEST_F(WriteTest, ServicesGetAddressesOfTheirOwnAndKeepThem) {
  const std::string services = kCore + "/services";
  const auto service = [](const std::string& name) {
    return "{metadata: {name: " + name + "}, spec: {ports: [{port: 80}]}}";
  };
  const std::string first = Text(Create(services, service("a")).json(), "spec", "clusterIP");
  EXPECT_NE(Text(Create(services, service("b")).json(), "spec", "clusterIP"), first);
  EXPECT_EQ(Text(Put(services + "/a", service("a")).json(), "spec", "clusterIP"), first);
}

TEST_F(WriteTest, AnEventLastsAnHourFromItsLastWrite) {
  const std::string events = kCore + "/events";
  Create(events, "{metadata: {name: a}, involvedObject: {namespace: default}, message: hello}");
  clock.RunFor(50min);
  Patch(events + "/a", "count: 2");
  clock.RunFor(50min);
  EXPECT_EQ(Text(Get("/apis/events.k8s.io/v1/namespaces/default/events/a").json(), "note"),
            "hello");
  clock.RunFor(12min);
  EXPECT_EQ(Get(events + "/a").code, 404);
}

}  // namespace
}  // namespace arcsim::apiserver
