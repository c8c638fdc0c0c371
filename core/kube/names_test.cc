#include "core/kube/names.h"

#include <gmock/gmock.h>

namespace arcsim::kube {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::StartsWith;

TEST(NamesTest, AcceptsValidNames) {
  EXPECT_THAT(CheckDnsLabel("1-a"), IsEmpty());
  EXPECT_THAT(CheckDns1035Label("a-1"), IsEmpty());
  EXPECT_THAT(CheckDnsSubdomain("1.dots.are-fine"), IsEmpty());
  EXPECT_THAT(CheckQualifiedName("example.com/My_name.1"), IsEmpty());
  EXPECT_THAT(CheckLabelValue(""), IsEmpty());
  EXPECT_THAT(CheckPathSegment("arc:Manager_role"), IsEmpty());
  EXPECT_THAT(CheckConfigKey(".env"), IsEmpty());
  EXPECT_THAT(CheckEnvVarName("1 a"), IsEmpty());
  EXPECT_THAT(CheckPortName("http-2"), IsEmpty());
}

TEST(NamesTest, GivesEveryProblemInTheServersWords) {
  EXPECT_THAT(CheckDnsLabel("a.b"), ElementsAre("must not contain dots"));
  EXPECT_THAT(CheckDns1035Label("1st"),
              ElementsAre("a DNS-1035 label must consist of lower case alphanumeric characters or "
                          "'-', start with an alphabetic character, and end with an alphanumeric "
                          "character (e.g. 'my-name',  or 'abc-123', regex used for validation is "
                          "'[a-z]([-a-z0-9]*[a-z0-9])?')"));
  EXPECT_THAT(CheckDnsSubdomain("a..b"), ElementsAre(StartsWith("a lowercase RFC 1123 subdomain")));
  EXPECT_THAT(CheckLabelValue(std::string(64, '+')),
              ElementsAre("must be no more than 63 characters", StartsWith("a valid label")));
  EXPECT_THAT(CheckQualifiedName("/"),
              ElementsAre("prefix part must be non-empty", "name part must be non-empty",
                          StartsWith("name part must consist")));
  EXPECT_THAT(CheckQualifiedName("a/b/c"), ElementsAre(StartsWith("a qualified name must")));
  EXPECT_THAT(CheckPathSegment(".."), ElementsAre("may not be '..'"));
  EXPECT_THAT(CheckPathSegment("a/%"), ElementsAre("may not contain '/'", "may not contain '%'"));
  EXPECT_THAT(CheckConfigKey("..a"), ElementsAre("must not start with '..'"));
  EXPECT_THAT(CheckEnvVarName("a=b"), ElementsAre(StartsWith("a valid environment variable")));
  EXPECT_THAT(CheckPortName("80"), ElementsAre("must contain at least one letter (a-z)"));
}

TEST(NamesTest, SpellsAHashWithoutVowels) {
  // FNV-1a of nothing is 2166136261.
  EXPECT_EQ(SafeHash(""), "65bb57b6b5");
}

}  // namespace
}  // namespace arcsim::kube
