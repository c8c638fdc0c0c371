#include "fakes/openapi/v2_protobuf.h"

#include "core/types/protobuf_wire.h"

namespace arcsim::openapi {
namespace {

// Each function gives one message. The numbers are those of gnostic's OpenAPIv2.proto.
class Message {
 public:
  Message& Add(std::uint32_t number, const std::string& bytes) {
    bytes_ += types::EncodeBytesField(number, bytes);
    return *this;
  }

  Message& AddText(std::uint32_t number, const Json& object, std::string_view key) {
    return At(object, key).is_string() ? Add(number, Text(object, key)) : *this;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

std::string Wrapped(std::uint32_t number, const std::string& bytes) {
  return Message().Add(number, bytes).bytes();
}

std::string NamedMessage(const std::string& name, const std::string& value) {
  return Message().Add(1, name).Add(2, value).bytes();
}

// A free value travels as YAML, of which JSON is a subset.
std::string AnyMessage(const Json& value) { return Wrapped(2, Dump(value)); }

void AddExtensions(Message& message, std::uint32_t number, const Json& object) {
  for (const auto& [key, value] : AsEntries(object)) {
    if (key.starts_with("x-")) message.Add(number, NamedMessage(key, AnyMessage(value)));
  }
}

std::string SchemasMessage(const Json& schemas);

std::string SchemaMessage(const Json& schema) {
  Message message;
  message.AddText(1, schema, "$ref").AddText(2, schema, "format").AddText(4, schema, "description");
  if (Has(schema, "default")) message.Add(5, AnyMessage(At(schema, "default")));
  for (const Json& name : Items(schema, "required")) message.Add(19, AsText(name));
  if (const Json& values = At(schema, "additionalProperties"); values.is_object()) {
    message.Add(21, Wrapped(1, SchemaMessage(values)));
  }
  if (Has(schema, "type")) message.Add(22, Wrapped(1, Text(schema, "type")));
  if (Has(schema, "items")) message.Add(23, Wrapped(1, SchemaMessage(At(schema, "items"))));
  if (Has(schema, "properties")) message.Add(25, SchemasMessage(At(schema, "properties")));
  AddExtensions(message, 31, schema);
  return message.bytes();
}

std::string SchemasMessage(const Json& schemas) {
  Message message;
  for (const auto& [name, schema] : AsEntries(schemas)) {
    message.Add(1, NamedMessage(name, SchemaMessage(schema)));
  }
  return message.bytes();
}

std::string OperationMessage(const Json& operation) {
  Message message;
  for (const Json& type : Items(operation, "consumes")) message.Add(7, AsText(type));
  for (const Json& parameter : Items(operation, "parameters")) {
    Message query;
    query.AddText(2, parameter, "in").AddText(4, parameter, "name").AddText(6, parameter, "type");
    message.Add(8, Wrapped(1, Wrapped(2, Wrapped(3, query.bytes()))));
  }
  AddExtensions(message, 13, operation);
  return message.bytes();
}

std::string PathMessage(const Json& operations) {
  Message message;
  for (const auto& [number, method] :
       {std::pair(2, "get"), {3, "put"}, {4, "post"}, {5, "delete"}, {8, "patch"}}) {
    if (Has(operations, method)) message.Add(number, OperationMessage(At(operations, method)));
  }
  return message.bytes();
}

}  // namespace

std::string EncodeV2(const Json& document) {
  Message paths;
  for (const auto& [path, operations] : Entries(document, "paths")) {
    paths.Add(2, NamedMessage(path, PathMessage(operations)));
  }
  const Json& info = At(document, "info");
  return Message()
      .AddText(1, document, "swagger")
      .Add(2, Message().AddText(1, info, "title").AddText(2, info, "version").bytes())
      .Add(8, paths.bytes())
      .Add(9, SchemasMessage(At(document, "definitions")))
      .bytes();
}

}  // namespace arcsim::openapi
