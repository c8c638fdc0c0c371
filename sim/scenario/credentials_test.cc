#include "sim/scenario/credentials.h"

#include <gmock/gmock.h>

#include "core/base/encoding.h"
#include "core/base/yaml.h"

namespace arcsim::sim {
namespace {

TEST(CredentialsTest, NoneIsLeftWhereverItWasPut) {
  const Json replaced = ReplaceCredentials(ParseYamlValue(R"(
- githubConfigSecret: {github_token: hunter2, other: hunter2}
  github_token: hunter2
  proxy: {https: {url: "http://me:hunter2@proxy:3128"}}
  env: [{name: NPM_TOKEN, value: hunter2}, {name: A, value: kept}]
- {kind: Secret, data: {a: aHVudGVyMg==}, stringData: {b: hunter2}})"));
  EXPECT_THAT(Dump(replaced), ::testing::Not(::testing::ContainsRegex("hunter2|aHVudGVyMg")));
  EXPECT_EQ(Text(replaced[0], "proxy", "https", "url"), "http://me:replaced@proxy:3128");
  EXPECT_EQ(Text(Items(replaced[0], "env").at(1), "value"), "kept");
  EXPECT_EQ(DecodeBase64(Text(replaced[1], "data", "a")), "replaced");
}

TEST(CredentialsTest, WhatWasMalformedStaysSo) {
  const auto replace = [](const char* key, const std::string& text) {
    Json values;
    values["githubConfigSecret"][key] = text;
    return std::string(Text(ReplaceCredentials(values), "githubConfigSecret", key));
  };
  const std::string key(StandInAppKey());
  EXPECT_EQ(replace("github_app_private_key", "My key:\n" + key), key);
  EXPECT_EQ(replace("github_app_private_key", key.substr(0, 200)), "replaced, and was not a key");
  EXPECT_EQ(replace("github_token", "abc\n"), "replaced\n");
  EXPECT_EQ(replace("github_token", ""), "");
  EXPECT_EQ(replace("github_app_id", "12"), "12");
}

}  // namespace
}  // namespace arcsim::sim
