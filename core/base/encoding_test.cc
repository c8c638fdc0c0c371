#include "core/base/encoding.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace arcsim {
namespace {

TEST(EncodingTest, Base64ReadsBack) {
  EXPECT_EQ(EncodeBase64("example"), "ZXhhbXBsZQ==");
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    RC_ASSERT(DecodeBase64(EncodeBase64(bytes)) == bytes);
    RC_ASSERT(DecodeBase64Url(EncodeBase64Url(bytes)) == bytes);
  }));
}

TEST(EncodingTest, RefusesWhatGoRefuses) {
  for (const char* wrong : {"abc", "a===", "ab=c", "=abc", "ab c", "ab!c"}) {
    EXPECT_EQ(DecodeBase64(wrong), std::nullopt) << wrong;
  }
  EXPECT_EQ(DecodeBase64("ZXhh\nbXBsZQ==\n"), "example");
}

TEST(EncodingTest, HashesMatchThePublishedVectors) {
  EXPECT_EQ(Sha256Hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(Fnv1a32("foobar"), 0xbf9cf968);
}

}  // namespace
}  // namespace arcsim
