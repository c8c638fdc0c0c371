#include "sim/input/keys.h"

namespace arcsim::sim {

Strings NamesOf(const Keys& keys) {
  Strings names;
  for (const Key& key : keys) names.push_back(key.name);
  return names;
}

namespace schema {

Json Ref(std::string_view definition) {
  return {{"$ref", "#/definitions/" + std::string(definition)}};
}

Json Type(Json type) { return {{"type", std::move(type)}}; }

Json IntegerFrom(std::int64_t least) { return {{"type", "integer"}, {"minimum", least}}; }

Json Enum(const Strings& choices) { return {{"enum", choices}}; }

Json Map(const Keys& keys) {
  Json map = {{"type", "object"}, {"additionalProperties", false}};
  for (const Key& key : keys) {
    map["properties"][key.name] = key.schema;
    if (key.required) map["required"].push_back(key.name);
  }
  return map;
}

Json Described(Json schema, std::string_view description) {
  schema["description"] = description;
  return schema;
}

Json WithExamples(Json schema, const Strings& examples) {
  schema["examples"] = examples;
  return schema;
}

}  // namespace schema
}  // namespace arcsim::sim
