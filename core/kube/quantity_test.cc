#include "core/kube/quantity.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/kube/testing.h"

namespace arcsim::kube {
namespace {

std::string Canonical(std::string_view text) {
  const Result<std::string> canonical = CanonicalQuantity(text);
  return canonical.ok() ? *canonical : canonical.status().message();
}

TEST(QuantityTest, TakesTheFormThatTheRealServerStores) {
  const StringMap forms = {{"0.5", "500m"},     {"2048Mi", "2Gi"},
                           {"1.5Gi", "1536Mi"}, {"100000m", "100"},
                           {"1000", "1k"},      {"1.5e3", "1500"},
                           {"0.5Ki", "512"},    {"0.001Ki", "1024m"},
                           {"0.1n", "1n"},      {"0Mi", "0"},
                           {"12000e3", "12e6"}, {"1.0", "1"},
                           {"-1.5", "-1500m"},  {"9999Ei", "9223372036854775807"}};
  for (const auto& [text, form] : forms) EXPECT_EQ(Canonical(text), form) << text;
  for (const char* kept : {"1.100", "+1", "01", "5.", "1E3", "1023Ki", "123456789012345678901"}) {
    EXPECT_EQ(Canonical(kept), kept);
  }
}

TEST(QuantityTest, RefusesMalformedText) {
  for (const char* text : {"", "4GB", "1 Mi", "1.2.3"}) {
    EXPECT_THAT(Canonical(text), ::testing::StartsWith("quantities must match")) << text;
  }
  for (const char* text : {"1K", "1ki", "1e"}) {
    EXPECT_EQ(Canonical(text), "unable to parse quantity's suffix") << text;
  }
}

TEST(QuantityTest, ComparesAndAddsAcrossFormats) {
  EXPECT_LT(Quantity::Of("1G"), Quantity::Of("1Gi"));
  EXPECT_EQ(Quantity::Of(0.5), Quantity::FromMillis(500));
  EXPECT_EQ((Quantity() + Quantity::Of("512Mi") + Quantity::Of("1.5Gi")).ToString(), "2Gi");
  EXPECT_EQ((Quantity::FromInt(1) - Quantity::Of("1250m")).ToString(), "-250m");
  EXPECT_EQ(Quantity::Of("1001m").Value(), 2);
  EXPECT_EQ(Quantity::Of("1n").MilliValue(), 1);
}

TEST(QuantityTest, SaturatesAtAnyExponent) {
  EXPECT_EQ(Quantity::Of("1e2000000000").Value(), std::numeric_limits<std::int64_t>::max());
  EXPECT_EQ(Quantity::Of("1e-2000000000"), Quantity::Of("1n"));
}

TEST(QuantityTest, ReadsBackWhatItWrites) {
  EXPECT_TRUE(rc::check([](std::int32_t whole, std::uint16_t fraction) {
    const std::string suffix = PickText({"", "n", "m", "k", "G", "Ki", "Gi", "e4", "e-5"});
    const Quantity quantity = *Quantity::Parse(fmt::format("{}.{}{}", whole, fraction, suffix));
    RC_ASSERT(Quantity::Of(quantity.ToString()) == quantity);
  }));
}

}  // namespace
}  // namespace arcsim::kube
