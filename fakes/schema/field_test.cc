#include "fakes/schema/field.h"

#include <gmock/gmock.h>

#include "fakes/schema/line_diff.h"
#include "fakes/schema/testing.h"

namespace arcsim::schema {
namespace {

using testing::ElementsAre;

TEST(FieldTest, SpellsPathsOfPresentAndAbsentFields) {
  const Json object = ParseYamlValue("spec: {list: [{map: {a/b: 1}}]}");
  Report report(object);
  report.root()["spec"]["list"].Item(0)["map"].Key("a/b").Invalid("too small");
  report.root()["status"]["list"].Item(2)["name"].Require();
  EXPECT_THAT(Texts(report.errors()),
              ElementsAre("spec.list[0].map[a/b]: Invalid value: 1: too small",
                          "status.list[2].name: Required value"));
}

TEST(FieldErrorTest, ShowsValuesAsGoDoes) {
  EXPECT_EQ(ShowValue("a\n<"), R"("a\n<")");
  EXPECT_EQ(ShowValue(Json::array({"a&b"})), R"(["a\u0026b"])");
  EXPECT_EQ(ShowValue(0.5), "0.5");
  EXPECT_EQ(ShowValue(2500000.0), "2.5e+06");
  EXPECT_EQ(ShowValue(2500000), "2500000");
}

TEST(FieldErrorTest, StatusHasEveryCauseButRepeatsNoText) {
  const FieldError missing = FieldError::Required("a");
  const Status status =
      ToStatus({missing, missing, FieldError::Forbidden("b", "no")}, "apps", "Deployment", "web");
  EXPECT_EQ(status.code(), 422);
  EXPECT_EQ(status.message(),
            R"(Deployment.apps "web" is invalid: [a: Required value, b: Forbidden: no])");
  ASSERT_EQ(Items(status.details(), "causes").size(), 3);
  EXPECT_EQ(Items(status.details(), "causes")[2],
            ParseYamlValue("{field: b, reason: FieldValueForbidden, message: 'Forbidden: no'}"));
  EXPECT_TRUE(ToStatus({}, "", "Pod", "a").ok());
}

TEST(LineDiffTest, JoinsNearChangesAndSeparatesFarOnes) {
  EXPECT_EQ(UnifiedDiff("a\nb\nc", "a\nb\nc"), "");
  EXPECT_EQ(UnifiedDiff("a\nb\nc", "x\nb\nc\nd"), "@@ -1,3 +1,4 @@\n-a\n+x\n b\n c\n+d\n");
  EXPECT_EQ(UnifiedDiff("a\n1\n2\n3\n4\n5\n6\n7\nb", "1\n2\n3\n4\n5\n6\n7"),
            "@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,4 +5,3 @@\n 5\n 6\n 7\n-b\n");
}

}  // namespace
}  // namespace arcsim::schema
