#include "sim/commands/schema/command.h"

#include <fmt/format.h>

#include "controller/releases/all_traits.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "fakes/addons/addons.h"
#include "sim/commands/common/console.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::cli {
namespace {

Json FilterSchema(sim::Subject subject) {
  const Json pattern = sim::schema::Ref("pattern");
  const sim::Shape shape = sim::ShapeOf(subject);
  sim::Keys fields;
  for (const auto& field : shape.fields) {
    Json choice = {
        {"anyOf", Json::array({sim::schema::Enum(field->shape.choices),
                               {{"type", "object"}, {"allOf", Json::array({pattern})}}})}};
    if (field->shape.kind == sim::Shape::Kind::kLabels)
      choice["anyOf"].push_back({{"type", "array"}});
    fields.push_back({field->name, field->shape.choices.empty() ? pattern : choice});
  }
  Json filter = sim::schema::Map(fields);
  filter["patternProperties"] = {{"^\\$", Json::object()}};
  if (subject != sim::Subject::kObjects) return filter;
  filter["properties"]["kind"] = {{"type", "string"}};
  filter["required"] = Json::array({"kind"});
  filter.erase("additionalProperties");
  return filter;
}

Json TraitsSchema() {
  sim::Keys traits;
  for (const releases::ListedTrait& trait : releases::AllTraits()) {
    traits.push_back({std::string(trait.info.name),
                      sim::schema::Described(sim::schema::Type("boolean"), trait.info.summary)});
  }
  return sim::schema::Map(traits);
}

Json GitHubSchema() {
  sim::Keys parameters;
  for (const github::ParameterInfo& parameter : github::ParameterTable()) {
    Json value = {{"description", parameter.summary}};
    if (parameter.type == github::ParameterType::kFlag) value["type"] = "boolean";
    if (parameter.type == github::ParameterType::kChoice) value["enum"] = parameter.choices;
    parameters.push_back({std::string(parameter.name), std::move(value)});
  }
  return sim::schema::Map(parameters);
}

Json ReleaseSchema() {
  Strings names = releases::Versions();
  const std::string numbers = ReplaceAll(Join(names, "|"), ".", "\\.");
  names.emplace_back(releases::kLatest);
  Json suffixed = sim::schema::Type("string");
  suffixed["pattern"] = fmt::format("^(?:{}){}$", numbers, releases::kSuffixPattern);
  return {{"anyOf", Json::array({sim::schema::Enum(names), suffixed})}};
}

int PrintSchema() {
  Json schema = ParseYamlValue(SchemaOutline());
  Json& definitions = schema["definitions"];
  definitions["step"] = sim::StepSchema();
  definitions["expectation"] = sim::schema::Map(sim::Expectation::AllKeys());
  definitions["release"] = ReleaseSchema();
  definitions["addon"] = sim::schema::Enum(addons::Names());
  definitions["plugin"] = sim::schema::Enum(apiserver::OptionalAdmissionPlugins());
  definitions["traits"] = TraitsSchema();
  definitions["github"] = GitHubSchema();
  for (std::size_t i = 0; i < sim::SubjectNames().size(); ++i) {
    definitions[sim::SubjectNames()[i]] = FilterSchema(static_cast<sim::Subject>(i));
  }
  Print("{}\n", DumpIndented(schema));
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
