#include "controller/charts/helm.h"

#include "controller/charts/testing.h"
#include "core/base/encoding.h"

namespace arcsim::charts {
namespace {

TEST(HelmTest, MapsMergeListsReplaceAndNullRemovesADefault) {
  EXPECT_EQ(MergeValues(Yaml("{a: {b: 1, c: 2, d: [1, 2]}, e: {f: 1}, g: 1}"),
                        Yaml("{a: {b: null, d: [3]}, e: text, h: null}")),
            Yaml("{a: {c: 2, d: [3]}, e: text, g: 1, h: null}"));
}

TEST(HelmTest, EmptyValuesAreNotSet) {
  for (const Json& value : Yaml(R"([null, false, 0, 0.0, "", [], {}])")) {
    EXPECT_FALSE(IsSet(value)) << value;
  }
  for (const Json& value : Yaml(R"([true, -1, "0", [null], {a: null}])")) {
    EXPECT_TRUE(IsSet(value)) << value;
  }
}

TEST(HelmTest, NumbersPrintAsGoFloats) {
  EXPECT_EQ(Print(999999), "999999");
  EXPECT_EQ(Print(1000000), "1e+06");
  EXPECT_EQ(Print(12345678), "1.2345678e+07");
  EXPECT_EQ(Print(0.5), "0.5");
}

TEST(HelmTest, UnquotedTextIsReadAgain) {
  EXPECT_EQ(Unquoted("12"), 12);
  EXPECT_EQ(Unquoted("http://proxy:3128"), "http://proxy:3128");
  EXPECT_EQ(Unquoted(""), nullptr);
  EXPECT_EQ(Unquoted("[unclosed"), "[unclosed");
}

TEST(HelmTest, ValuesAreHashedAsGoWritesThem) {
  EXPECT_EQ(HashValues(Yaml("{b: 5.0, a: '<&>'}")),
            Sha256Hex(R"({"a":"\u003c\u0026\u003e","b":5})"));
}

}  // namespace
}  // namespace arcsim::charts
