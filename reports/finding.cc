#include "reports/finding.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include "core/base/check.h"
#include "core/base/text.h"
#include "core/base/time.h"

namespace arcsim::reports {
namespace {

// A piece of evidence, as an argument for fmt.
struct EvidenceArgument {
  const Json* value;
};

std::string ShowEvidence(const Json& value, std::string_view style);

}  // namespace
}  // namespace arcsim::reports

template <>
struct fmt::formatter<arcsim::reports::EvidenceArgument> {
  auto parse(format_parse_context& context) {
    const auto* end = std::find(context.begin(), context.end(), '}');
    style = {context.begin(), end};
    return end;
  }
  auto format(const arcsim::reports::EvidenceArgument& evidence, format_context& context) const {
    return fmt::format_to(context.out(), "{}",
                          arcsim::reports::ShowEvidence(*evidence.value, style));
  }

  std::string_view style;
};

namespace arcsim::reports {
namespace {

std::string Word(const Wording& wording, const Json& evidence, const std::string& object = "") {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  arguments.push_back(fmt::arg("object", object));
  for (const auto& [name, value] : AsEntries(evidence)) {
    arguments.push_back(fmt::arg(std::string(name).c_str(), EvidenceArgument{&value}));
  }
  return fmt::vformat(wording.text, arguments);
}

// For what AsEvidence made.
std::string WordNested(const Json& nested) {
  const auto* row = std::ranges::find(kRemedies, Text(nested, "remedy"), &Wording::code);
  ARCSIM_CHECK(row != kRemedies.end());
  return Word(*row, At(nested, "evidence"));
}

std::string ShowEvidence(const Json& value, std::string_view style) {
  if (value.is_object()) return WordNested(value);
  if (value.is_array()) {
    return Join(ToStrings(value), style == "and" ? " and " : style == "nor" ? ", nor " : ", ");
  }
  if (style == "duration") return FormatDuration(std::chrono::seconds(AsInt(value)));
  if (style == "quoted") return Quote(AsText(value));
  return value.is_string() ? AsText(value) : Dump(value);
}

std::string WordSymptom(const Symptom& symptom) {
  return Word(symptom.code.wording(), symptom.evidence);
}

// An error that a cause quotes may end with punctuation of its own.
std::string WordCause(const Cause& cause) {
  return std::string(Trim(Word(cause.code.wording(), cause.evidence, cause.object), ".: \n"));
}

std::string WordChain(const std::vector<Cause>& causes) {
  std::string chain;
  for (const Cause& cause : causes) {
    if (!chain.empty()) chain += cause.IsUnknown() ? "; " : ", because ";
    chain += WordCause(cause);
  }
  return chain;
}

Json ChainToJson(const std::vector<Cause>& causes) {
  Json chain = Json::array();
  for (const Cause& cause : causes) {
    chain.push_back({{"code", cause.code.name()},
                     {"object", cause.object},
                     {"evidence", cause.evidence},
                     {"message", WordCause(cause)}});
  }
  return chain;
}

std::string WordRemedy(const std::vector<Remedy>& remedy) {
  Strings steps;
  for (const Remedy& step : remedy) steps.push_back(Word(step.code.wording(), step.evidence));
  return Join(steps, "; then ");
}

}  // namespace

bool Cause::NamesObject() const { return Contains(code.wording().text, "{object}"); }

bool Cause::IsUnknown() const { return code.name().ends_with("-not-in-dump"); }

std::string Finding::Heading() const {
  return fmt::format("{}: {}{}", id, object, count > 1 ? fmt::format(" ({} times)", count) : "");
}

std::string Finding::Message() const {
  const std::string began =
      origin.empty() ? "" : fmt::format(" It began when {}.", WordChain(origin));
  return fmt::format("{}: {}.{} Remedy: {}.", WordSymptom(symptom), WordChain(causes), began,
                     WordRemedy(remedy));
}

Json Finding::ToRecord() const {
  Json record = {{"id", id}, {"object", object}, {"message", Message()}, {"count", count}};
  for (const Cause& cause : causes) record["causes"].push_back(cause.code.name());
  for (const Cause& cause : origin) record["causes"].push_back(cause.code.name());
  for (const Remedy& step : remedy) record["remedy"].push_back(step.code.name());
  return record;
}

Json Finding::ToJson() const {
  Json json = ToRecord();
  json["symptom"] = {{"code", symptom.code.name()},
                     {"evidence", symptom.evidence},
                     {"message", WordSymptom(symptom)}};
  json["causes"] = ChainToJson(causes);
  json["origin"] = ChainToJson(origin);
  json["remedy"] = {{"message", WordRemedy(remedy)}};
  for (const Remedy& step : remedy) {
    json["remedy"]["steps"].push_back({{"code", step.code.name()}, {"evidence", step.evidence}});
  }
  return json;
}

Json AsEvidence(const Remedy& remedy) {
  return {{"remedy", remedy.code.name()}, {"evidence", remedy.evidence}};
}

}  // namespace arcsim::reports
