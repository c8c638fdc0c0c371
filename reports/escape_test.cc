#include "reports/escape.h"

#include <gmock/gmock.h>

namespace arcsim::reports {
namespace {

TEST(EscapeTest, CleanTextKeepsWritingAndReplacesTheRest) {
  EXPECT_EQ(CleanText("naïve\n日本 🙂"), "naïve\n日本 🙂");
  EXPECT_EQ(CleanText(std::string_view("a\0b\x1b[0m\r", 8)), "a b [0m ");
  EXPECT_EQ(CleanText("\xff|\xe2\x82"), "\uFFFD|\uFFFD");
  EXPECT_EQ(CleanText("\xc2\x9b|\xef\xbf\xbf"), " | ");
  EXPECT_THAT(CleanText("\xed\xa0\x80"), ::testing::StartsWith("\uFFFD"));
}

TEST(EscapeTest, PrintableDefusesBothFormsOfWorkflowCommand) {
  EXPECT_EQ(Printable("::error::x"), ": :error::x");
  EXPECT_EQ(Printable("a\n \u00a0::error::x"), "a\n         \u00a0: :error::x");
  EXPECT_EQ(Printable("a\r::error::x"), "a ::error::x");
  EXPECT_EQ(Printable("a ###[error]x"), "a ### [error]x");
  EXPECT_EQ(Printable("dial tcp [::1]:443"), "dial tcp [::1]:443");
}

}  // namespace
}  // namespace arcsim::reports
