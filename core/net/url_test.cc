#include "core/net/url.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace arcsim {
namespace {

TEST(UrlTest, ReadsEachPart) {
  const Url url = ParseUrl("HTTPS://me:pw@[::1]:8443/a%20b?x=1+2&x=%26&flag#top").value();
  EXPECT_EQ(url.origin(), "https://[::1]:8443");
  EXPECT_EQ(url.user_info, "me:pw");
  EXPECT_EQ(url.hostname(), "::1");
  EXPECT_EQ(url.port(), 8443);
  EXPECT_EQ(url.path, "/a b");
  EXPECT_EQ(url.query.GetAll("x"), (Strings{"1 2", "&"}));
  EXPECT_TRUE(url.query.Has("flag"));
  EXPECT_EQ(ParseUrl("https://github.com").value().port(), 443);
}

TEST(UrlTest, RefusesWhatIsNotAUrl) {
  for (const char* wrong : {"", "github.com/acme", "://x", "/a%2", "/a%zz", "http://a b/"}) {
    EXPECT_FALSE(ParseUrl(wrong).has_value()) << wrong;
  }
}

TEST(UrlTest, AFormattedTargetReadsBack) {
  EXPECT_TRUE(rc::check([](const std::string& path, const std::string& value) {
    const Url url = ParseUrl(FormatTarget("/" + path, {{"k", value}})).value();
    RC_ASSERT(url.path == "/" + path);
    RC_ASSERT(url.query.Get("k") == value);
  }));
}

}  // namespace
}  // namespace arcsim
