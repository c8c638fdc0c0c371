#include "fakes/apiserver/test_server.h"

namespace arcsim::apiserver {
namespace {

using testing::ElementsAre;

using CrdControllerTest = ServerTest;

const Json& CrdCondition(const Response& crd, std::string_view type) {
  return FindItem(At(crd.json(), "status", "conditions"), "type", type);
}

TEST_F(CrdControllerTest, ACrdIsServedAtOnceAndStoredOnce) {
  const Response created = DefineCogs();
  EXPECT_EQ(Get(kCogs).code, 200);
  EXPECT_EQ(Get(kCogCrd).body, created.body);
  EXPECT_EQ(Text(CrdCondition(created, "Established"), "status"), "True");
}

TEST_F(CrdControllerTest, ANewSchemaChangesWhatIsReadButNotWhatIsStored) {
  DefineCogs();
  Create(kCogs, Cog("metadata: {name: a}, spec: {size: 1}"));
  const Response watch = Get(kCogs + "?watch=true");
  Patch(kCogCrd, "spec: {versions: " + CogVersions("{tier: {type: string, default: free}}") + "}");
  EXPECT_EQ(At(Get(kCogs + "/a").json(), "spec"), Yaml("{tier: free}"));
  EXPECT_THAT(Drain(watch), ElementsAre("ADDED a", "END"));
  Patch(kCogCrd, "spec: {versions: " + CogVersions("{size: {type: integer}}") + "}");
  EXPECT_EQ(At(Get(kCogs + "/a").json(), "spec"), Yaml("{size: 1}"));
}

TEST_F(CrdControllerTest, ACrdWaitsForItsInstancesAndTakesThemAlong) {
  DefineCogs();
  Create(kCogs, Cog("metadata: {name: free}"));
  Create(kCogs, Cog("metadata: {name: held, finalizers: [example.com/hold]}"));
  Delete(kCogCrd);
  EXPECT_THAT(Names(Get(kCogs)), ElementsAre("held"));
  EXPECT_EQ(Post(kCogs, Cog("metadata: {name: late}")).code, 403);
  Patch(kCogs + "/held", "metadata: {finalizers: null}");
  EXPECT_EQ(Get(kCogCrd).code, 404);
  EXPECT_EQ(Get(kCogs).code, 404);
}

TEST_F(CrdControllerTest, AConflictingNameIsAcceptedOnceItIsFree) {
  DefineCogs();
  Create(kCrds,
         "{metadata: {name: gears.example.com}, spec: {group: example.com, scope: Cluster, names: "
         "{plural: gears, singular: gear, kind: Cog, listKind: GearList}, versions: " +
             CogVersions("{}") + "}}");
  EXPECT_EQ(Text(CrdCondition(Get(kCrds + "/gears.example.com"), "NamesAccepted"), "reason"),
            "KindConflict");
  EXPECT_EQ(Get("/apis/example.com/v1/gears").code, 404);
  Delete(kCogCrd);
  EXPECT_EQ(Get("/apis/example.com/v1/gears").code, 200);
}

TEST_F(CrdControllerTest, AnOlderVersionServesTheSameObjectsWithAWarning) {
  DefineCogs();
  Create(kCogs, Cog("metadata: {name: a}, spec: {size: 1}"));
  Patch(kCogCrd, R"(
    - {op: copy, from: /spec/versions/0, path: /spec/versions/-}
    - {op: replace, path: /spec/versions/1/name, value: v1beta1}
    - {op: replace, path: /spec/versions/1/storage, value: false}
    - {op: add, path: /spec/versions/1/deprecated, value: true})",
        "json-patch+json");
  const Response old =
      Patch("/apis/example.com/v1beta1/namespaces/default/cogs/a", "spec: {size: 2}");
  EXPECT_EQ(Text(old.json(), "apiVersion"), "example.com/v1beta1");
  EXPECT_EQ(old.headers.Get("warning"),
            R"(299 - "example.com/v1beta1 Cog is deprecated; use example.com/v1 Cog")");
  const Json stored = Get(kCogs + "/a").json();
  EXPECT_EQ(Text(stored, "apiVersion"), "example.com/v1");
  EXPECT_EQ(Int(stored, "spec", "size"), 2);
}

class FullBookkeepingTest : public ServerTest {
 protected:
  FullBookkeepingTest() : ServerTest({.bookkeeping = Bookkeeping::kFull}) {}
};

TEST_F(FullBookkeepingTest, ACrdIsEstablishedByASecondWriteAndHasManagers) {
  const Response created = DefineCogs();
  EXPECT_TRUE(CrdCondition(created, "Established").is_null());
  EXPECT_TRUE(Has(created.json(), "metadata", "managedFields"));
  EXPECT_EQ(Text(CrdCondition(Get(kCogCrd), "Established"), "status"), "True");
}

}  // namespace
}  // namespace arcsim::apiserver
