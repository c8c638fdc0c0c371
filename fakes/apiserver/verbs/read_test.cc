#include "fakes/apiserver/test_server.h"

namespace arcsim::apiserver {
namespace {

using testing::ElementsAre;

class ReadTest : public ServerTest {
 protected:
  Json TableAt(const std::string& target) {
    Request request = Make("GET", target);
    request.headers.Add("accept", "application/json;as=Table;v=v1;g=meta.k8s.io,application/json");
    return Send(std::move(request)).json();
  }
};

TEST_F(ReadTest, PagesComeFromTheSnapshotOfTheFirst) {
  for (const std::string name : {"a", "b", "c"}) Create(kMaps, "metadata: {name: " + name + "}");
  const Response first = Get(kMaps + "?limit=1");
  EXPECT_THAT(Names(first), ElementsAre("a"));
  EXPECT_EQ(Int(first.json(), "metadata", "remainingItemCount"), 2);
  Delete(kMaps + "/b");
  Create(kMaps, "metadata: {name: d}");
  EXPECT_THAT(Names(Get(kMaps + "?limit=5&continue=" + Text(first.json(), "metadata", "continue"))),
              ElementsAre("b", "c"));
}

TEST_F(ReadTest, SelectsByTheFieldsThatTheKindOffers) {
  Create(kPodsPath, Pod("a", "nodeName: node"));
  Create(kPodsPath, Pod("b"));
  EXPECT_THAT(Names(Get(kPodsPath + "?fieldSelector=spec.nodeName=,spec.hostNetwork=false")),
              ElementsAre("b"));
  EXPECT_EQ(Get(kPodsPath + "?fieldSelector=spec.priority=0").code, 400);
}

TEST_F(ReadTest, APodsRowSaysWhatHoldsItUp) {
  Create(kPodsPath, Pod("a"));
  Patch(kPodsPath + "/a/status",
        "status: {containerStatuses: [{name: c, restartCount: 2, state: {waiting: {reason: "
        "CrashLoopBackOff}}}]}");
  clock.RunFor(200s);
  EXPECT_EQ(At(Items(TableAt(kPodsPath), "rows").at(0), "cells"),
            Yaml("[a, 0/1, CrashLoopBackOff, '2', 3m20s, <none>, <none>, <none>, <none>]"));
}

TEST_F(ReadTest, PrinterColumnsFollowJsonPaths) {
  DefineCogs(
      "{parts: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}}");
  Patch(kCogCrd, R"(
    - op: add
      path: /spec/versions/0/additionalPrinterColumns
      value:
        - {name: B, type: integer, jsonPath: '.spec.parts[?(@.name=="b")].size'}
        - {name: Last, type: string, jsonPath: '.spec.parts[-1].name'}
        - {name: Label, type: string, jsonPath: '.metadata.labels.a\.b'}
        - {name: Absent, type: string, jsonPath: .status.phase})",
        "json-patch+json");
  Create(kCogs, Cog("metadata: {name: a, labels: {a.b: c}}, spec: {parts: [{name: a, size: 1}, "
                    "{name: b, size: 2}]}"));
  EXPECT_EQ(At(Items(TableAt(kCogs), "rows").at(0), "cells"), Yaml("[a, 2, b, c, null]"));
}

TEST_F(ReadTest, EveryListedResourceCanBeListedPrintedAndDiscovered) {
  DefineCogs();
  for (const kube::Resource& resource : server.Resources()) {
    const std::string root = (resource.group.empty() ? "/api/" : "/apis/") + resource.api_version();
    EXPECT_EQ(Text(Get(root + "/" + resource.plural).json(), "kind"), resource.kind + "List");
    EXPECT_EQ(Text(TableAt(root + "/" + resource.plural), "kind"), "Table");
    EXPECT_EQ(Text(FindItem(At(Get(root).json(), "resources"), "name", resource.plural), "kind"),
              resource.kind);
  }
}

TEST_F(ReadTest, WrongPathsAndMethodsAreToldApart) {
  EXPECT_EQ(Text(Get(kCore + "/gadgets").json(), "reason"), "NotFound");
  EXPECT_EQ(Get("/apis/absent.example.com/v1/gadgets").text, "404 page not found\n");
  EXPECT_EQ(Get(kCore + "/nodes").code, 404);
  EXPECT_EQ(Post("/api/v1/configmaps", "metadata: {name: a}").code, 405);
  EXPECT_EQ(Get("/readyz").text, "ok");
}

}  // namespace
}  // namespace arcsim::apiserver
