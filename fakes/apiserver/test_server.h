#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/yaml.h"
#include "core/net/url.h"
#include "core/runtime/await.h"
#include "fakes/apiserver/api_server.h"

namespace arcsim::apiserver {

inline const std::string kCore = "/api/v1/namespaces/default";
inline const std::string kMaps = kCore + "/configmaps";
inline const std::string kPodsPath = kCore + "/pods";
inline const std::string kCrds = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
inline const std::string kCogCrd = kCrds + "/cogs.example.com";
inline const std::string kCogs = "/apis/example.com/v1/namespaces/default/cogs";

inline Json Yaml(const std::string& text) { return ParseYamlValue(text); }
inline const std::string& Message(const Response& response) {
  return Text(response.json(), "message");
}
inline const std::string& Version(const Response& response) {
  return Text(response.json(), "metadata", "resourceVersion");
}

inline Strings Names(const Response& list) {
  Strings names;
  for (const Json& item : Items(list.json(), "items"))
    names.push_back(Text(item, "metadata", "name"));
  return names;
}

// A server with a default ServiceAccount, and requests to it with bodies written in YAML.
class ServerTest : public testing::Test {
 protected:
  explicit ServerTest(Options options = {}) : server(clock, Random(1), trace, std::move(options)) {
    Create(kCore + "/serviceaccounts", "metadata: {name: default}");
  }

  Request Make(std::string method, const std::string& target, const std::string& yaml = "") const {
    const Url url = ParseUrl(target).value();
    Request request{.method = std::move(method),
                    .path = url.path,
                    .query = url.query,
                    .headers = {{"authorization", "Bearer " + token}}};
    if (!yaml.empty()) request.body = Share(Yaml(yaml));
    return request;
  }

  Response Send(Request request) {
    return *RunToCompletion(clock, server.Send(std::move(request)));
  }
  Response Get(const std::string& target) { return Send(Make("GET", target)); }
  Response Post(const std::string& target, const std::string& yaml) {
    return Send(Make("POST", target, yaml));
  }
  Response Put(const std::string& target, const std::string& yaml) {
    return Send(Make("PUT", target, yaml));
  }
  Response Delete(const std::string& target) { return Send(Make("DELETE", target)); }
  Response Patch(const std::string& target, const std::string& yaml,
                 const std::string& type = "merge-patch+json") {
    Request request = Make("PATCH", target, yaml);
    request.headers.Add("content-type", "application/" + type);
    return Send(std::move(request));
  }

  // A POST that must succeed.
  Response Create(const std::string& target, const std::string& yaml) {
    Response response = Post(target, yaml);
    EXPECT_EQ(response.code, 201) << Message(response);
    return response;
  }

  // `more` goes into the pod's spec.
  static std::string Pod(const std::string& name, const std::string& more = "") {
    return "{metadata: {name: " + name + "}, spec: {containers: [{name: c, image: i}], " + more +
           "}}";
  }

  static std::string Cog(const std::string& rest) {
    return "{apiVersion: example.com/v1, kind: Cog, " + rest + "}";
  }

  // The `versions` of a CRD whose spec has these properties.
  static std::string CogVersions(const std::string& properties) {
    return "[{name: v1, served: true, storage: true, subresources: {status: {}}, schema: "
           "{openAPIV3Schema: "
           "{type: object, properties: {status: {type: object, properties: {phase: {type: "
           "string}}}, "
           "spec: {type: object, properties: " +
           properties + "}}}}}]";
  }

  Response DefineCogs(const std::string& properties = "{size: {type: integer}}") {
    return Create(
        kCrds,
        "{metadata: {name: cogs.example.com}, spec: {group: example.com, scope: Namespaced, "
        "names: {plural: cogs, kind: Cog}, versions: " +
            CogVersions(properties) + "}}");
  }

  // What a watch has waiting, as "ADDED name", and "END" if it has ended.
  Strings Drain(const Response& watch) {
    Strings events;
    while (const auto next =
               RunToCompletion(clock, WithTimeout(clock, 1ms, watch.stream->Next()))) {
      if (!*next) {
        events.emplace_back("END");
        break;
      }
      const std::string& name = Text(*(*next)->object, "metadata", "name");
      events.push_back((*next)->type + (name.empty() ? "" : " " + name));
    }
    return events;
  }

 public:
  VirtualClock clock;
  Trace trace{clock};
  ApiServer server;
  // Sent with each request; a test may change it.
  std::string token = server.IssueToken("admin", {"system:masters"});
};

}  // namespace arcsim::apiserver
