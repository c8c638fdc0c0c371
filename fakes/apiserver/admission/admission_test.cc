#include "fakes/apiserver/test_server.h"

namespace arcsim::apiserver {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

using AdmissionTest = ServerTest;

TEST_F(AdmissionTest, APodNeedsItsAccountAndGetsItsToken) {
  EXPECT_THAT(Message(Post(kPodsPath, Pod("a", "serviceAccountName: absent"))),
              EndsWith(R"(serviceaccount "absent" not found)"));
  const Json spec = At(Create(kPodsPath, Pod("a")).json(), "spec");
  EXPECT_THAT(Text(Items(spec, "volumes").at(0), "name"), testing::StartsWith("kube-api-access-"));
  EXPECT_EQ(Items(spec, "tolerations").size(), 2);
  EXPECT_FALSE(Has(Create(kPodsPath, Pod("b", "automountServiceAccountToken: false")).json(),
                   "spec", "volumes"));
}

TEST_F(AdmissionTest, AQuotaChargesWhatALimitRangeFilledInButNotADryRun) {
  Create(kCore + "/limitranges",
         "{metadata: {name: l}, spec: {limits: [{type: Container, defaultRequest: {cpu: 600m}}]}}");
  Create(kCore + "/resourcequotas", "{metadata: {name: q}, spec: {hard: {cpu: 1}}}");
  Patch(kCore + "/resourcequotas/q/status", "status: {hard: {cpu: 1}, used: {cpu: 0}}");
  Create(kPodsPath + "?dryRun=All", Pod("a"));
  Create(kPodsPath, Pod("a"));
  EXPECT_THAT(Message(Post(kPodsPath, Pod("b"))),
              EndsWith("exceeded quota: q, requested: cpu=600m, used: cpu=600m, limited: cpu=1"));
}

TEST_F(AdmissionTest, ALimitRangeBoundsAPodAtItsPeak) {
  Create(kCore + "/limitranges",
         "{metadata: {name: l}, spec: {limits: [{type: Pod, max: {cpu: 4}}]}}");
  EXPECT_THAT(Message(Post(kPodsPath, Pod("a", R"(initContainers: [
      {name: side, image: i, restartPolicy: Always, resources: {limits: {cpu: 2}}},
      {name: init, image: i, resources: {limits: {cpu: 3}}}])"))),
              HasSubstr("maximum cpu usage per Pod is 4, but limit is 5"));
}

TEST_F(AdmissionTest, PodSecurityWarnsOfOldPodsAndRefusesNewOnes) {
  Create(kPodsPath, Pod("a", "hostPID: true"));
  const Response labelled =
      Patch(kCore, "metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}");
  EXPECT_THAT(labelled.headers.GetAll("warning"),
              testing::Contains(HasSubstr("a: host namespaces")));
  EXPECT_THAT(Message(Post(kPodsPath, Pod("b", "hostPID: true"))),
              HasSubstr("violates PodSecurity"));
  EXPECT_EQ(Patch(kPodsPath + "/a", "metadata: {labels: {k: v}}").code, 200);
}

TEST_F(AdmissionTest, APodTakesTheDefaultPriorityClass) {
  const std::string classes = "/apis/scheduling.k8s.io/v1/priorityclasses";
  Create(classes, "{metadata: {name: usual}, value: 7, globalDefault: true}");
  EXPECT_EQ(Post(classes, "{metadata: {name: second}, value: 8, globalDefault: true}").code, 403);
  EXPECT_EQ(Int(Create(kPodsPath, Pod("a")).json(), "spec", "priority"), 7);
}

}  // namespace
}  // namespace arcsim::apiserver
