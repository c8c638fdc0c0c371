#include "core/types/protobuf_wire.h"

#include <gmock/gmock.h>

namespace arcsim::types {
namespace {

// The bytes are written out, so that the reader is not judged by the writer.
TEST(ProtobufWireTest, ReadsEachWireType) {
  using std::string_view_literals::operator""sv;
  ProtobufReader reader(
      "\x08\x96\x01"
      "\x12\x02hi"
      "\x19\0\0\0\0\0\0\xf8\x3f"
      "\x25\1\2\3\4"
      "\x80\x01\xfe\xff\xff\xff\xff\xff\xff\xff\xff\x01"sv);
  ASSERT_TRUE(reader.Next());
  EXPECT_EQ(reader.Varint(), 150);
  EXPECT_THROW(reader.Bytes(), MalformedProtobuf);
  ASSERT_TRUE(reader.Next());
  EXPECT_EQ(reader.Bytes(), "hi");
  ASSERT_TRUE(reader.Next());
  EXPECT_EQ(reader.Double(), 1.5);
  ASSERT_TRUE(reader.Next(16));
  EXPECT_EQ(reader.Varint(), -2);
  EXPECT_FALSE(reader.Next());
}

TEST(ProtobufWireTest, RefusesWhatIsCutShortOrIsNoField) {
  for (const std::string_view message : {"\x08", "\x08\x96", "\x12\x03hi", "\x19\x01", "\x0b",
                                         "\x01", "\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
                                         "\x12\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"}) {
    EXPECT_THROW(ProtobufReader(message).Next(), MalformedProtobuf);
  }
}

TEST(ProtobufWireTest, WritesLongNumbersAndLengths) {
  const std::string text(300, 'x');
  EXPECT_EQ(EncodeBytesField(31, text), "\xfa\x01\xac\x02" + text);
}

}  // namespace
}  // namespace arcsim::types
