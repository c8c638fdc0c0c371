#include <gmock/gmock.h>

#include "controller/github/config_url.h"
#include "controller/github/credentials.h"
#include "controller/github/proxy.h"

namespace arcsim::actions {
namespace {

using testing::HasSubstr;

std::string ApiUrlOf(std::string_view text, bool force_server = false) {
  const Result<ConfigUrl> url = ParseConfigUrl(text, force_server);
  return url.ok() ? url->api_origin + url->api_prefix + url->RestPath() : url.status().message();
}

TEST(ConfigUrlTest, HostChoosesTheApiAndPathTheScope) {
  EXPECT_EQ(ApiUrlOf("https://github.com/acme/"), "https://api.github.com/orgs/acme");
  EXPECT_EQ(ApiUrlOf("https://www.github.com/acme/web"), "https://api.github.com/repos/acme/web");
  EXPECT_EQ(ApiUrlOf("https://a.ghe.com/Enterprises/e"), "https://api.a.ghe.com/enterprises/e");
  EXPECT_EQ(ApiUrlOf("http://git.example:81/acme"), "http://git.example:81/api/v3/orgs/acme");
  EXPECT_EQ(ApiUrlOf("https://github.com/acme", true), "https://github.com/api/v3/orgs/acme");
  EXPECT_THAT(ApiUrlOf("https://github.com"), HasSubstr("invalid config URL"));
  EXPECT_THAT(ApiUrlOf("https://github.com/a/b/c"), HasSubstr("invalid config URL"));
}

TEST(CredentialsTest, ExactlyOneKindMustBeComplete) {
  StringMap data = {{"github_token", "pat"}, {"github_app_id", "1"}};
  EXPECT_EQ(*CredentialsFromSecret(data), Credentials{.token = "pat"});
  data.insert({{"github_app_installation_id", "2"}, {"github_app_private_key", "key"}});
  EXPECT_THAT(CredentialsFromSecret(data).status().message(), HasSubstr("both PAT and GitHub App"));
  data.erase("github_token");
  EXPECT_EQ(CredentialsFromSecret(data)->installation_id, 2);
  data["github_app_installation_id"] = "2\n";
  EXPECT_THAT(CredentialsFromSecret(data).status().message(), HasSubstr("invalid syntax"));
  EXPECT_THAT(CredentialsFromVault("{}").status().message(), HasSubstr("no credentials provided"));
}

TEST(ProxyTest, FollowsGosRules) {
  const ProxySettings proxy = ProxySettings::FromEnvironment(
      {{"https_proxy", "secure:3128"},
       {"HTTP_PROXY", "http://plain"},
       {"no_proxy", "corp.example, .sub.example,10.0.0.0/8,port.example:8443,192.0.2.1"}});
  EXPECT_EQ(proxy.For("https://github.com"), "http://secure:3128");
  EXPECT_EQ(proxy.For("http://github.com"), "http://plain");
  for (const char* direct : {"https://corp.example", "https://a.CORP.example", "http://localhost",
                             "https://a.sub.example", "https://10.1.2.3", "http://127.0.0.1:80",
                             "https://port.example:8443", "https://192.0.2.1"}) {
    EXPECT_EQ(proxy.For(direct), "") << direct;
  }
  for (const char* proxied : {"https://notcorp.example", "https://sub.example", "https://192.0.2.2",
                              "https://port.example"}) {
    EXPECT_NE(proxy.For(proxied), "") << proxied;
  }
}

}  // namespace
}  // namespace arcsim::actions
