#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

// Protocol Buffers' wire format, with no knowledge of any message.
namespace arcsim::types {

class MalformedProtobuf : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Walks the fields of one message. Any call may throw MalformedProtobuf.
class ProtobufReader {
 public:
  explicit ProtobufReader(std::string_view message) : rest_(message) {}

  // Moves to the next field, or to the next with this number. Gives false at the message's end.
  bool Next();
  bool Next(std::uint32_t number);

  // These are about the current field, and the last three throw if it has another wire type.
  std::uint32_t number() const { return number_; }
  bool has_bytes() const { return wire_type_ == kLengthDelimited; }
  std::string_view Bytes() const;
  std::int64_t Varint() const;
  double Double() const;

 private:
  static constexpr int kVarint = 0;
  static constexpr int kFixed64 = 1;
  static constexpr int kLengthDelimited = 2;
  static constexpr int kFixed32 = 5;

  std::string_view Take(std::uint64_t size);
  void ExpectWireType(int wanted) const;

  std::string_view rest_;
  std::uint32_t number_ = 0;
  int wire_type_ = kVarint;
  std::uint64_t integer_ = 0;
  std::string_view bytes_;
};

// Reads a varint off the front of `bytes`. A packed list of integers is a row of them.
std::uint64_t TakeVarint(std::string_view& bytes);
void AppendVarint(std::string& bytes, std::uint64_t value);

// A whole field: its number, its wire type and its value.
std::string EncodeBytesField(std::uint32_t number, std::string_view bytes);

}  // namespace arcsim::types
