#include "core/base/encoding.h"
#include "fakes/apiserver/test_server.h"

namespace arcsim::apiserver {
namespace {

using testing::EndsWith;

class WebhookTest : public ServerTest, public Transport {
 protected:
  using ServerTest::Send;

  WebhookTest() { server.SetWebhookTransport(*this); }

  // `type` is "mutating" or "validating", and `more` goes into the webhook.
  void Register(const std::string& type, const std::string& resource,
                const std::string& more = "") {
    Create("/apis/admissionregistration.k8s.io/v1/" + type + "webhookconfigurations",
           "{metadata: {name: w}, webhooks: [{name: w.example.com, sideEffects: None, "
           "admissionReviewVersions: [v1], "
           "clientConfig: {service: {namespace: ns, name: hook, path: /check}}, rules: "
           "[{apiGroups: ['*'], "
           "apiVersions: ['*'], operations: [CREATE, UPDATE], resources: [" +
               resource + "]}], " + more + "}]}");
  }

  void AnswerWithPatch(const std::string& patch) {
    verdict["patch"] = EncodeBase64(Dump(Yaml(patch)));
  }

  Task<> Run(Request request) {
    EXPECT_TRUE((co_await server.Send(std::move(request)))->succeeded());
  }

 public:
  Task<Result<Response>> Send(Request request) override {
    urls.push_back(request.origin + request.path);
    co_await clock.Sleep(delay);
    Json review = {{"response", verdict}};
    review["response"]["uid"] = At(*request.body, "request", "uid");
    co_return Response{.body = Share(std::move(review))};
  }

  Json verdict = {{"allowed", true}};
  Duration delay = 1s;
  Strings urls;
};

TEST_F(WebhookTest, WhatAWebhookAddsIsValidatedAndThenPrunedOnRead) {
  DefineCogs("{parts: {type: array, items: {type: object, required: [name]}}}");
  const std::string cog = Cog("metadata: {name: a}, spec: {parts: [{name: setup}]}");
  EXPECT_THAT(Message(Post(kCogs, cog)), EndsWith("spec.parts[0].name: Required value"));
  Register("mutating", "cogs");
  AnswerWithPatch("[{op: add, path: /spec/parts/0/name, value: ''}]");
  EXPECT_EQ(At(Create(kCogs, cog).json(), "spec"), Yaml("parts: [{}]"));
  EXPECT_EQ(Patch(kCogs + "/a/status", "status: {phase: Up}").code, 200);
  EXPECT_THAT(urls, testing::ElementsAre("https://hook.ns.svc:443/check"));
}

TEST_F(WebhookTest, AnInjectedContainerGetsDefaultsAndTheToken) {
  Register("mutating", "pods");
  AnswerWithPatch("[{op: add, path: /spec/containers/-, value: {name: proxy, image: 'p:1'}}]");
  const Json proxy = Items(Create(kPodsPath, Pod("a")).json(), "spec", "containers").at(1);
  EXPECT_EQ(Text(proxy, "imagePullPolicy"), "IfNotPresent");
  EXPECT_EQ(Items(proxy, "volumeMounts").size(), 1);
}

TEST_F(WebhookTest, ADenialAppliesOnlyToSelectedObjects) {
  Register("validating", "configmaps", "objectSelector: {matchLabels: {k: v}}");
  verdict = Yaml("{allowed: false, status: {code: 403, message: not today}}");
  Create(kMaps, "metadata: {name: a}");
  const Response denied = Patch(kMaps + "/a", "metadata: {labels: {k: v}}");
  EXPECT_EQ(denied.code, 403);
  EXPECT_EQ(Message(denied), R"(admission webhook "w.example.com" denied the request: not today)");
}

TEST_F(WebhookTest, ATimeoutIsSubjectToTheFailurePolicy) {
  delay = 1h;
  Register("mutating", "secrets", "failurePolicy: Ignore");
  Register("validating", "configmaps", "timeoutSeconds: 3");
  EXPECT_THAT(Message(Post(kMaps, "metadata: {name: a}")), EndsWith("context deadline exceeded"));
  EXPECT_EQ(clock.Now(), VirtualClock::kEpoch + 3s);
  Create(kCore + "/secrets", "metadata: {name: a}");
}

TEST_F(WebhookTest, PatchesThatOverlapInAWebhookAreBothKept) {
  Create(kMaps, "metadata: {name: a}");
  Register("validating", "configmaps");
  TaskGroup writers(clock);
  for (const std::string key : {"one", "two"}) {
    Request request = Make("PATCH", kMaps + "/a", "data: {" + key + ": v}");
    request.headers.Add("content-type", "application/merge-patch+json");
    writers.Spawn(Run(std::move(request)));
  }
  clock.RunFor(1min);
  EXPECT_EQ(At(Get(kMaps + "/a").json(), "data"), Yaml("{one: v, two: v}"));
}

}  // namespace
}  // namespace arcsim::apiserver
