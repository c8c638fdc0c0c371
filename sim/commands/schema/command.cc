#include "sim/commands/schema/command.h"

#include <fmt/format.h>

#include "controller/releases/all_traits.h"
#include "fakes/addons/addons.h"
#include "sim/scenario/suite.h"

namespace arcsim::cli {
namespace {

Json ClosedMap(Json properties) {
  return {
      {"type", "object"}, {"additionalProperties", false}, {"properties", std::move(properties)}};
}

Json FilterSchema(sim::Subject subject) {
  const sim::Shape shape = sim::ShapeOf(subject);
  Json filter = ClosedMap(Json::object());
  filter["patternProperties"] = {{"^\\$", Json::object()}};
  for (const auto& field : shape.fields) {
    const Json pattern = {{"$ref", "#/definitions/pattern"}};
    const Json choice = {
        {"anyOf", Json::array({{{"enum", field->shape.choices}},
                               {{"type", "object"}, {"allOf", Json::array({pattern})}}})}};
    filter["properties"][field->name] = field->shape.choices.empty() ? pattern : choice;
  }
  if (subject != sim::Subject::kObjects) return filter;
  filter["properties"]["kind"] = {{"type", "string"}};
  filter["required"] = Json::array({"kind"});
  filter.erase("additionalProperties");
  return filter;
}

int PrintSchema() {
  Json schema = ParseYamlValue(SchemaOutline());
  Json& definitions = schema["definitions"];
  definitions["release"] = {{"enum", releases::Versions()}};
  definitions["addon"] = {{"enum", addons::Names()}};
  definitions["plugin"] = {{"enum", apiserver::OptionalAdmissionPlugins()}};
  Json traits;
  for (const releases::ListedTrait& trait : releases::AllTraits()) {
    traits[trait.info.name] = {{"type", "boolean"}, {"description", trait.info.summary}};
  }
  definitions["traits"] = ClosedMap(std::move(traits));
  Json parameters;
  for (const github::ParameterInfo& parameter : github::ParameterTable()) {
    Json& entry = parameters[parameter.name] = {{"description", parameter.summary}};
    if (parameter.type == github::ParameterType::kFlag) entry["type"] = "boolean";
    if (parameter.type == github::ParameterType::kChoice) entry["enum"] = parameter.choices;
  }
  definitions["github"] = ClosedMap(std::move(parameters));
  for (std::size_t i = 0; i < sim::SubjectNames().size(); ++i) {
    definitions[sim::SubjectNames()[i]] = FilterSchema(static_cast<sim::Subject>(i));
  }
  fmt::print("{}\n", DumpIndented(schema));
  return kExitPassed;
}

}  // namespace

Command SchemaCommand() {
  return {.name = "schema",
          .summary = "Print the JSON Schema of scenarios, for editors",
          .example = "arcsim schema > scenario.schema.json",
          .run = PrintSchema};
}

}  // namespace arcsim::cli
