#include "fakes/apiserver/test_server.h"

namespace arcsim::apiserver {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const std::string kRbacPath = "/apis/rbac.authorization.k8s.io/v1/namespaces/default";

class AuthTest : public ServerTest {
 protected:
  AuthTest() : ServerTest({.admission = OptionalAdmissionPlugins()}) {}

  // Gives ann these rules, and has her send the requests that follow.
  void BecomeAnnWith(const std::string& rules) {
    BecomeAdmin();
    Put(kRbacPath + "/roles/ann", "{metadata: {name: ann}, rules: " + rules + "}");
    Put(kRbacPath + "/rolebindings/ann",
        "{metadata: {name: ann}, roleRef: {kind: Role, name: ann}, subjects: [{kind: User, name: "
        "ann}]}");
    token = server.IssueToken("ann", {});
  }

  void BecomeAdmin() { token = server.IssueToken("admin", {"system:masters"}); }

  std::string RequestToken(const std::string& spec) {
    return Text(Create(kCore + "/serviceaccounts/default/token", "spec: " + spec).json(), "status",
                "token");
  }

  int CodeWith(const std::string& bearer) {
    Request request = Make("GET", "/api");
    request.headers.Set("authorization", "Bearer " + bearer);
    return Send(std::move(request)).code;
  }
};

TEST_F(AuthTest, ARuleGrantsItsVerbsInItsNamespaceAndNoMore) {
  BecomeAnnWith("[{apiGroups: [''], resources: [configmaps, pods], verbs: [get]}]");
  EXPECT_EQ(Get(kMaps + "/a").code, 404);
  EXPECT_EQ(
      Message(Get(kMaps)),
      R"(configmaps is forbidden: User "ann" cannot list resource "configmaps" in API group "" in the namespace "default")");
  EXPECT_EQ(Get(kPodsPath + "/a/status").code, 403);
  EXPECT_EQ(Get("/api/v1/namespaces/kube-system/configmaps/a").code, 403);
}

TEST_F(AuthTest, AccessFollowsEditsToBindingsAndRoles) {
  BecomeAnnWith("[{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]");
  Patch(kRbacPath + "/rolebindings/ann", "subjects: [{kind: Group, name: team}]");
  EXPECT_EQ(Get(kMaps).code, 403);
  token = server.IssueToken("bob", {"team"});
  EXPECT_EQ(Delete(kRbacPath + "/roles/ann").code, 200);
  EXPECT_THAT(Message(Get(kMaps)),
              EndsWith(R"(RBAC: role.rbac.authorization.k8s.io "ann" not found)"));
}

TEST_F(AuthTest, TheDefaultAdminRoleIncludesEditAndView) {
  Create(kRbacPath + "/rolebindings",
         "{metadata: {name: b}, roleRef: {kind: ClusterRole, name: admin}, subjects: [{kind: User, "
         "name: bob}]}");
  token = server.IssueToken("bob", {});
  EXPECT_EQ(Get(kMaps).code, 200);
  Create(kMaps, "metadata: {name: a}");
  EXPECT_EQ(Post(kCore + "/resourcequotas", "metadata: {name: q}").code, 403);
}

TEST_F(AuthTest, NobodyGrantsWhatTheyDoNotHold) {
  BecomeAnnWith("[{apiGroups: ['*'], resources: [roles, rolebindings, pods], verbs: [create]}]");
  const auto role = [](const std::string& verbs) {
    return "{metadata: {name: r}, rules: [{apiGroups: [''], resources: [pods], verbs: " + verbs +
           "}]}";
  };
  EXPECT_THAT(Message(Post(kRbacPath + "/roles", role("[create, get]"))),
              EndsWith("held:\n{APIGroups:[\"\"], Resources:[\"pods\"], Verbs:[\"get\"]}"));
  Create(kRbacPath + "/roles", role("[create]"));
  const std::string binding =
      "{metadata: {name: b}, roleRef: {kind: ClusterRole, name: cluster-admin}}";
  EXPECT_EQ(Post(kRbacPath + "/rolebindings", binding).code, 403);
  BecomeAnnWith(
      "[{apiGroups: ['*'], resources: [clusterroles, rolebindings], verbs: [create, bind]}]");
  Create(kRbacPath + "/rolebindings", binding);
}

TEST_F(AuthTest, ImpersonationNeedsItsVerbAndShowsInTheDescription) {
  const auto as_bob = [&] {
    Request request = Make("GET", kMaps + "?watch=1");
    request.headers.Add("impersonate-user", "bob");
    return request;
  };
  EXPECT_THAT(Message(Send(as_bob())), HasSubstr(R"(User "bob" cannot watch)"));
  const event::ApiRequest described = server.Describe(as_bob());
  EXPECT_EQ((Strings{described.user, described.verb, described.resource, described.ns}),
            (Strings{"bob", "watch", "configmaps", "default"}));
  BecomeAnnWith("[]");
  EXPECT_THAT(Message(Send(as_bob())), HasSubstr(R"(User "ann" cannot impersonate)"));
}

TEST_F(AuthTest, APodsTokenOutlivesItsHourButNotItsPod) {
  Create(kPodsPath, Pod("a"));
  const std::string bound =
      RequestToken("{expirationSeconds: 3607, boundObjectRef: {kind: Pod, name: a}}");
  const std::string plain = RequestToken("{}");
  EXPECT_EQ(CodeWith(plain), 200);
  clock.RunFor(48h);
  EXPECT_EQ(CodeWith(plain), 401);
  EXPECT_EQ(CodeWith(bound), 200);
  Delete(kPodsPath + "/a");
  Create(kPodsPath, Pod("a"));
  clock.RunFor(10s);
  EXPECT_EQ(CodeWith(bound), 401);
}

TEST_F(AuthTest, OnlyAnUntouchedTokenForThisAudienceIsAccepted) {
  std::string altered = RequestToken("{}");
  altered[altered.find('.') + 10] ^= 1;
  EXPECT_EQ(CodeWith(altered), 401);
  EXPECT_EQ(CodeWith(""), 401);
  const std::string foreign = RequestToken("{audiences: [vault]}");
  EXPECT_EQ(CodeWith(foreign), 401);
  const Response review = Create("/apis/authentication.k8s.io/v1/tokenreviews",
                                 "spec: {audiences: [vault], token: " + foreign + "}");
  EXPECT_EQ(Text(review.json(), "status", "user", "username"),
            "system:serviceaccount:default:default");
}

TEST_F(AuthTest, AReviewNamesTheBindingThatAllows) {
  BecomeAnnWith("[{apiGroups: [''], resources: [pods], verbs: [get]}]");
  const Response review =
      Create("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
             "spec: {resourceAttributes: {namespace: default, resource: pods, verb: get}}");
  EXPECT_EQ(Text(review.json(), "status", "reason"),
            R"(RBAC: allowed by RoleBinding "ann/default" of Role "ann" to User "ann")");
}

TEST_F(AuthTest, BlockingAnOwnersDeletionNeedsItsFinalizers) {
  const std::string owned =
      "metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: Pod, name: p, uid: u, "
      "blockOwnerDeletion: true}]}";
  BecomeAnnWith("[{apiGroups: [''], resources: [configmaps], verbs: [create]}]");
  EXPECT_THAT(Message(Post(kMaps, owned)), HasSubstr("cannot set blockOwnerDeletion"));
  BecomeAnnWith(
      "[{apiGroups: [''], resources: [configmaps, pods/finalizers], verbs: [create, update]}]");
  Create(kMaps, owned);
}

}  // namespace
}  // namespace arcsim::apiserver
