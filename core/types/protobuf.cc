#include "core/types/protobuf.h"

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/types/protobuf_wire.h"
#include "core/types/round_trip.h"
#include "core/types/scalars.h"

namespace arcsim::types {
namespace {

constexpr std::string_view kMagic{"k8s\0", 4};

// These two give the last value of a field, for a message that has no entry in the table.
std::string_view BytesField(std::string_view message, std::uint32_t number) {
  std::string_view value;
  for (ProtobufReader reader(message); reader.Next(number);) value = reader.Bytes();
  return value;
}

std::int64_t VarintField(std::string_view message, std::uint32_t number) {
  std::int64_t value = 0;
  for (ProtobufReader reader(message); reader.Next(number);) value = reader.Varint();
  return value;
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
  if (!parsed.ok()) throw MalformedProtobuf("embedded JSON: " + parsed.status().message());
  return *std::move(parsed);
}

void ReadValue(const Type& type, const ProtobufReader& reader, Json& value, int depth);

void ReadStruct(const Type& type, std::string_view message, Json& object, int depth) {
  if (!object.is_object()) object = Json::object();
  for (ProtobufReader reader(message); reader.Next();) {
    const auto field = std::ranges::find(type.declared, reader.number(), &Field::number);
    if (field == type.declared.end()) continue;
    ReadValue(*field->type, reader, field->name.empty() ? object : object[field->name], depth);
  }
}

// A schema wins over the boolean or the list that stands beside it.
Json DecodeEither(const Type& type, std::string_view message, int depth) {
  Json both;
  ReadStruct(type, message, both, depth);
  if (both.empty()) return nullptr;
  return std::move(both.contains("Schema") ? both["Schema"] : *both.begin());
}

void ReadListItems(const Type& element, const ProtobufReader& reader, Json& list, int depth) {
  const bool integers = element.shape == Shape::kInt32 || element.shape == Shape::kInt64;
  if (integers && reader.has_bytes()) {
    for (std::string_view packed = reader.Bytes(); !packed.empty();) {
      list.push_back(static_cast<std::int64_t>(TakeVarint(packed)));
    }
  } else {
    ReadValue(element, reader, list.push_back(nullptr), depth);
  }
}

void ReadMapEntry(const Type& element, std::string_view entry, Json& map, int depth) {
  if (map.size() == kMaxKeys)
    throw MalformedProtobuf(fmt::format("a map has more than {} keys", kMaxKeys));
  Json& value = map[AsText(TextValue(BytesField(entry, 1)))] = nullptr;
  for (ProtobufReader reader(entry); reader.Next(2);) {
    if (element.shape != Shape::kList) {
      ReadValue(element, reader, value, depth);
      continue;
    }
    // A map's value cannot repeat, so a list is wrapped in a message.
    for (ProtobufReader items(reader.Bytes()); items.Next(1);) {
      ReadValue(element, items, value, depth);
    }
  }
}

// Reads one occurrence of a field into `value`, which holds what earlier ones gave.
void ReadValue(const Type& type, const ProtobufReader& reader, Json& value, int depth) {
  if (++depth > kMaxNesting) throw MalformedProtobuf("the message nests too deeply");
  switch (type.shape) {
    case Shape::kString:
      value = TextValue(reader.Bytes());
      break;
    case Shape::kBool:
      value = reader.Varint() != 0;
      break;
    case Shape::kInt32:
      value = static_cast<std::int32_t>(reader.Varint());
      break;
    case Shape::kInt64:
      value = reader.Varint();
      break;
    case Shape::kDouble:
      value = reader.Double();
      if (!std::isfinite(value.get<double>())) throw MalformedProtobuf("a number is not finite");
      break;
    case Shape::kBytes:
      value = EncodeBase64(reader.Bytes());
      break;
    case Shape::kTime:
    case Shape::kMicroTime:
      value = DecodeTime(reader.Bytes(), type.shape == Shape::kMicroTime);
      break;
    case Shape::kQuantity: {
      const std::string_view text = BytesField(reader.Bytes(), 1);
      value = text.empty() ? Json() : TextValue(text);
      break;
    }
    case Shape::kIntOrString: {
      const std::string_view message = reader.Bytes();
      value = VarintField(message, 1) == 0
                  ? Json(static_cast<std::int32_t>(VarintField(message, 2)))
                  : TextValue(BytesField(message, 3));
      break;
    }
    case Shape::kAny:
      value = DecodeEmbeddedJson(BytesField(reader.Bytes(), 1));
      break;
    case Shape::kEither:
      value = DecodeEither(type, reader.Bytes(), depth);
      break;
    case Shape::kStruct:
      ReadStruct(type, reader.Bytes(), value, depth);
      break;
    case Shape::kList:
      ReadListItems(*type.element, reader, value, depth);
      break;
    case Shape::kMap:
      ReadMapEntry(*type.element, reader.Bytes(), value, depth);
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
  } catch (const MalformedProtobuf& error) {
    return kube::BadRequest(fmt::format("proto: {}", error.what()));
  }
}

}  // namespace arcsim::types
