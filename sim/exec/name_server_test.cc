#include "sim/exec/name_server.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace arcsim::exec {
namespace {

using std::string_view_literals::operator""sv;

std::string QueryFor(const std::string& labels, char type = 1) {
  return fmt::format("id\1\0\0\1\0\0\0\0\0\0{}\0\0{}\0\1"sv, labels, type);
}

std::uint32_t AddressIn(const std::string& reply) {
  std::uint32_t address = 0;
  for (const unsigned char byte : reply.substr(reply.size() - 4)) address = address << 8 | byte;
  return address;
}

TEST(NameServerTest, AnAddressTellsWhichNameWasAskedFor) {
  NameServer server;
  const std::uint32_t one = AddressIn(*server.Answer(QueryFor("\3One\4test")));
  const std::uint32_t two = AddressIn(*server.Answer(QueryFor("\3two\4test")));
  EXPECT_EQ(server.HostAt(one), "one.test");
  EXPECT_EQ(server.HostAt(two), "two.test");
  EXPECT_EQ(AddressIn(*server.Answer(QueryFor("\3one\4test"))), one);
  EXPECT_EQ(server.HostAt(0x0A600001), "10.96.0.1");
}

TEST(NameServerTest, ANameHasNoOtherRecords) {
  const std::string query = QueryFor("\4test", 28);
  EXPECT_EQ(NameServer().Answer(query), "id\x85\x80" + query.substr(4));
}

TEST(NameServerTest, IgnoresAQueryThatIsCutShort) {
  const std::string query = QueryFor("\3one\4test");
  for (std::size_t size = 0; size < query.size(); ++size) {
    EXPECT_EQ(NameServer().Answer(query.substr(0, size)), std::nullopt) << size;
  }
}

}  // namespace
}  // namespace arcsim::exec
