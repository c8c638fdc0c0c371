#include "core/types/protobuf.h"

#include <fmt/format.h>
#include <protozero/pbf_reader.hpp>

#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/types/round_trip.h"
#include "core/types/scalars.h"

namespace arcsim::types {
namespace {

using protozero::pbf_reader;
using Wire = protozero::pbf_wire_type;

constexpr std::string_view kMagic{"k8s\0", 4};

// Thrown inside this file only, as protozero's own errors are.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void ExpectWire(const pbf_reader& reader, Wire wire) {
  if (reader.wire_type() == wire) return;
  throw Malformed(fmt::format("wrong wireType = {} for field {}",
                              static_cast<int>(reader.wire_type()), reader.tag()));
}

std::string_view ReadBytes(pbf_reader& reader) {
  ExpectWire(reader, Wire::length_delimited);
  const protozero::data_view view = reader.get_view();
  return {view.data(), view.size()};
}

std::int64_t ReadVarint(pbf_reader& reader) {
  ExpectWire(reader, Wire::varint);
  return reader.get_int64();
}

pbf_reader Open(std::string_view message) { return {message.data(), message.size()}; }

// The last value of a field of a message that has no entry in the table.
template <class Value>
Value ReadField(std::string_view message, std::uint32_t number, Value (*read)(pbf_reader&)) {
  Value value{};
  for (pbf_reader reader = Open(message); reader.next(number);) value = read(reader);
  return value;
}

std::string_view BytesField(std::string_view message, std::uint32_t number) {
  return ReadField(message, number, ReadBytes);
}

std::int64_t VarintField(std::string_view message, std::uint32_t number) {
  return ReadField(message, number, ReadVarint);
}

// JSON cannot hold a string that is not UTF-8; Go would write replacement characters too.
Json TextValue(std::string_view bytes) {
  const bool ascii = std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
  return ascii ? Json(bytes) : Json::parse(Dump(bytes));
}

Json DecodeTime(std::string_view message, bool microseconds) {
  if (message.empty()) return nullptr;
  std::string text = FormatUnixTime(VarintField(message, 1), VarintField(message, 2), microseconds);
  return text.empty() ? Json() : Json(std::move(text));
}

Json DecodeEmbeddedJson(std::string_view text) {
  if (text.empty()) return nullptr;
  Result<Json> parsed = ParseJson(text);
  if (!parsed.ok()) throw Malformed("embedded JSON: " + parsed.status().message());
  return *std::move(parsed);
}

void ReadValue(const Type& type, pbf_reader& reader, Json& value, int depth);

void ReadStruct(const Type& type, std::string_view message, Json& object, int depth) {
  if (!object.is_object()) object = Json::object();
  for (pbf_reader reader = Open(message); reader.next();) {
    const auto field = std::ranges::find(type.declared, reader.tag(), &Field::number);
    if (field == type.declared.end()) {
      reader.skip();
    } else {
      ReadValue(*field->type, reader, field->name.empty() ? object : object[field->name], depth);
    }
  }
}

// A schema wins over the boolean or the list that stands beside it.
Json DecodeEither(const Type& type, std::string_view message, int depth) {
  Json both;
  ReadStruct(type, message, both, depth);
  if (both.empty()) return nullptr;
  return std::move(both.contains("Schema") ? both["Schema"] : *both.begin());
}

void ReadListItems(const Type& element, pbf_reader& reader, Json& list, int depth) {
  const bool integers = element.shape == Shape::kInt32 || element.shape == Shape::kInt64;
  if (integers && reader.wire_type() == Wire::length_delimited) {
    for (const std::int64_t number : reader.get_packed_int64()) list.push_back(number);
  } else {
    ReadValue(element, reader, list.push_back(nullptr), depth);
  }
}

void ReadMapEntry(const Type& element, std::string_view entry, Json& map, int depth) {
  if (map.size() == kMaxKeys) throw Malformed(fmt::format("a map has more than {} keys", kMaxKeys));
  Json& value = map[AsText(TextValue(BytesField(entry, 1)))] = nullptr;
  for (pbf_reader reader = Open(entry); reader.next(2);) {
    if (element.shape != Shape::kList) {
      ReadValue(element, reader, value, depth);
      continue;
    }
    // A map's value cannot repeat, so a list is wrapped in a message.
    for (pbf_reader items = Open(ReadBytes(reader)); items.next(1);) {
      ReadValue(element, items, value, depth);
    }
  }
}

// Reads one occurrence of a field into `value`, which holds what earlier ones gave.
void ReadValue(const Type& type, pbf_reader& reader, Json& value, int depth) {
  if (++depth > kMaxNesting) throw Malformed("the message nests too deeply");
  switch (type.shape) {
    case Shape::kString:
      value = TextValue(ReadBytes(reader));
      break;
    case Shape::kBool:
      value = ReadVarint(reader) != 0;
      break;
    case Shape::kInt32:
      value = static_cast<std::int32_t>(ReadVarint(reader));
      break;
    case Shape::kInt64:
      value = ReadVarint(reader);
      break;
    case Shape::kDouble:
      ExpectWire(reader, Wire::fixed64);
      value = reader.get_double();
      if (!std::isfinite(value.get<double>())) throw Malformed("a number is not finite");
      break;
    case Shape::kBytes:
      value = EncodeBase64(ReadBytes(reader));
      break;
    case Shape::kTime:
    case Shape::kMicroTime:
      value = DecodeTime(ReadBytes(reader), type.shape == Shape::kMicroTime);
      break;
    case Shape::kQuantity: {
      const std::string_view text = BytesField(ReadBytes(reader), 1);
      value = text.empty() ? Json() : TextValue(text);
      break;
    }
    case Shape::kIntOrString: {
      const std::string_view message = ReadBytes(reader);
      value = VarintField(message, 1) == 0
                  ? Json(static_cast<std::int32_t>(VarintField(message, 2)))
                  : TextValue(BytesField(message, 3));
      break;
    }
    case Shape::kAny:
      value = DecodeEmbeddedJson(BytesField(ReadBytes(reader), 1));
      break;
    case Shape::kEither:
      value = DecodeEither(type, ReadBytes(reader), depth);
      break;
    case Shape::kStruct:
      ReadStruct(type, ReadBytes(reader), value, depth);
      break;
    case Shape::kList:
      ReadListItems(*type.element, reader, value, depth);
      break;
    case Shape::kMap:
      ReadMapEntry(*type.element, ReadBytes(reader), value, depth);
      break;
  }
}

Result<Json> DecodeEnvelope(std::string_view envelope, const Type* expected) {
  const std::string_view type_meta = BytesField(envelope, 1);
  std::string_view api_version = BytesField(type_meta, 1);
  std::string_view kind = BytesField(type_meta, 2);
  if (expected != nullptr && api_version.empty()) api_version = expected->api_version;
  if (expected != nullptr && kind.empty()) kind = expected->name();
  const Type* type = FindKind(api_version, kind);
  if (type == nullptr) {
    return Status::Error(
        fmt::format("no kind {} is registered for version {}", Quote(kind), Quote(api_version)));
  }
  Json object;
  ReadStruct(*type, BytesField(envelope, 2), object, 0);
  object["apiVersion"] = TextValue(api_version);
  object["kind"] = kind;
  // Go's protobuf encoder writes the empty fields that its JSON encoder leaves out.
  ARCSIM_TRY(RoundTrip(*type, object));
  return object;
}

}  // namespace

Result<Json> DecodeProtobuf(std::string_view body, const Type* expected) {
  if (!body.starts_with(kMagic)) {
    return kube::BadRequest(
        "provided data does not appear to be a protobuf message, expected prefix [107 56 115 0]");
  }
  try {
    Result<Json> object = DecodeEnvelope(body.substr(kMagic.size()), expected);
    if (!object.ok()) return kube::BadRequest(object.status().message());
    return object;
  } catch (const Malformed& error) {
    return kube::BadRequest(fmt::format("proto: {}", error.what()));
  } catch (const protozero::exception& error) {
    return kube::BadRequest(fmt::format("proto: malformed message: {}", error.what()));
  }
}

}  // namespace arcsim::types
