#include "controller/runtime/flags.h"

#include <gmock/gmock.h>

namespace arcsim::runtime {
namespace {

class FlagsTest : public testing::Test {
 protected:
  FlagsTest() {
    flags.Add("name", &name);
    flags.Add("on", &on);
    flags.Add("count", &count);
    flags.Add("period", &period);
    flags.Add("item", &items);
    flags.Accept<std::int64_t>("port");
  }

  std::string Refusal(const Strings& argv) const {
    const Status parsed = flags.Parse(argv);
    return parsed.ok() ? "" : parsed.message();
  }

  std::string name = "default";
  bool on = false;
  std::int64_t count = 0;
  Duration period{};
  Strings items;
  Flags flags;
};

TEST_F(FlagsTest, TakesEveryFormOfFlag) {
  EXPECT_EQ(Refusal({"manager", "--name=a=b", "-on", "-count", "-3", "--period", "1m30s",
                     "--item=x", "--item=", "--port=9"}),
            "");
  EXPECT_EQ(name, "a=b");
  EXPECT_TRUE(on);
  EXPECT_EQ(count, -3);
  EXPECT_EQ(period, 90s);
  EXPECT_THAT(items, testing::ElementsAre("x", ""));
}

TEST_F(FlagsTest, StopsAtTheFirstWordThatIsNotAFlag) {
  EXPECT_EQ(Refusal({"manager", "--on", "false", "--name=late", "--unknown"}), "");
  EXPECT_TRUE(on);
  EXPECT_EQ(Refusal({"manager", "--", "--name=late"}), "");
  EXPECT_EQ(name, "default");
}

TEST_F(FlagsTest, RefusesInGosWords) {
  EXPECT_EQ(Refusal({"manager", "--nmae=x"}), "flag provided but not defined: -nmae");
  EXPECT_EQ(Refusal({"manager", "--name"}), "flag needs an argument: -name");
  EXPECT_EQ(Refusal({"manager", "---name"}), "bad flag syntax: ---name");
  EXPECT_EQ(Refusal({"manager", "--on=yes"}),
            R"(invalid boolean value "yes" for -on: parse error)");
  EXPECT_EQ(Refusal({"manager", "--port=x"}), R"(invalid value "x" for flag -port: parse error)");
  EXPECT_EQ(Refusal({"manager", "--period=1d"}),
            R"(invalid value "1d" for flag -period: parse error)");
}

}  // namespace
}  // namespace arcsim::runtime
