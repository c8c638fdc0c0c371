#include "core/types/protobuf_wire.h"

#include <bit>

#include <fmt/format.h>

namespace arcsim::types {
namespace {

constexpr std::uint64_t kLargestFieldNumber = (1U << 29U) - 1;

}  // namespace

void AppendVarint(std::string& bytes, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  bytes += static_cast<char>(value);
}

std::uint64_t TakeVarint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    if (bytes.empty()) throw MalformedProtobuf("malformed message: it ends inside a number");
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  throw MalformedProtobuf("malformed message: a number is too long");
}

std::string EncodeBytesField(std::uint32_t number, std::string_view bytes) {
  std::string field;
  AppendVarint(field, number << 3U | 2U);
  AppendVarint(field, bytes.size());
  field += bytes;
  return field;
}

bool ProtobufReader::Next() {
  if (rest_.empty()) return false;
  const std::uint64_t tag = TakeVarint(rest_);
  if (tag >> 3U == 0 || tag >> 3U > kLargestFieldNumber) {
    throw MalformedProtobuf(fmt::format("malformed message: illegal tag {}", tag >> 3U));
  }
  number_ = static_cast<std::uint32_t>(tag >> 3U);
  wire_type_ = static_cast<int>(tag & 7U);
  if (wire_type_ == kVarint) {
    integer_ = TakeVarint(rest_);
  } else if (wire_type_ == kLengthDelimited) {
    bytes_ = Take(TakeVarint(rest_));
  } else if (wire_type_ == kFixed64 || wire_type_ == kFixed32) {
    bytes_ = Take(wire_type_ == kFixed64 ? 8 : 4);
  } else {
    throw MalformedProtobuf(fmt::format("malformed message: illegal wireType {}", wire_type_));
  }
  return true;
}

bool ProtobufReader::Next(std::uint32_t number) {
  while (Next()) {
    if (number_ == number) return true;
  }
  return false;
}

std::string_view ProtobufReader::Bytes() const {
  ExpectWireType(kLengthDelimited);
  return bytes_;
}

std::int64_t ProtobufReader::Varint() const {
  ExpectWireType(kVarint);
  return static_cast<std::int64_t>(integer_);
}

double ProtobufReader::Double() const {
  ExpectWireType(kFixed64);
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes_.size(); ++i) {
    bits |= std::uint64_t{static_cast<unsigned char>(bytes_[i])} << (8 * i);
  }
  return std::bit_cast<double>(bits);
}

std::string_view ProtobufReader::Take(std::uint64_t size) {
  if (size > rest_.size()) throw MalformedProtobuf("malformed message: it ends inside a field");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

void ProtobufReader::ExpectWireType(int wanted) const {
  if (wire_type_ == wanted) return;
  throw MalformedProtobuf(fmt::format("wrong wireType = {} for field {}", wire_type_, number_));
}

}  // namespace arcsim::types
