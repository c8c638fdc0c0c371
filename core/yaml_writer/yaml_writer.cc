#include "core/yaml_writer/yaml_writer.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <yaml-cpp/emitter.h>

#include "core/base/check.h"
#include "core/base/yaml_scalar.h"

namespace arcsim {
namespace {

enum class YamlStyle { kBlock, kOneLine, kMessage };

// YAML allows 1,024 characters in a key that has no "?" before it. yaml-cpp counts them before
// escaping, which can turn one byte into six characters.
constexpr std::size_t kLongestSimpleKey = 160;

// yaml-cpp quotes only what its own syntax needs, and would leave `yes` and `0644` to be read back
// as a boolean and a number.
bool ReadsBackUnquoted(const std::string& text) {
  static const RE2 word(R"([\w$^/][\w$^/.-]*)");
  return RE2::FullMatch(text, word) && ResolvePlainScalar(text).is_string();
}

// Go's YAML readers also have dates, and numbers such as 0xFFFFFFFFFFFFFFFF and 1e-999, which ours
// keeps as text.
bool MayBeDateOrNumberToGo(const std::string& text) {
  static const RE2 start(R"(^(\d{4}-|0[_xXoObB]|\d[\d_.]*[eE]_*-))");
  return RE2::PartialMatch(text, start);
}

// By default yaml-cpp leaves these three unescaped. YAML forbids DEL, and takes the other two for
// line breaks.
bool HasDeleteOrLineSeparator(const std::string& text) {
  static const RE2 character(R"([\x7f\x{2028}\x{2029}])");
  return RE2::PartialMatch(text, character);
}

// Writes a value that is already spelled as YAML. Despite its name, WriteIntegralType streams any
// type as it is.
void WriteVerbatim(YAML::Emitter& out, const std::string& yaml) { out.WriteIntegralType(yaml); }

void WriteYamlText(YAML::Emitter& out, const std::string& text, YamlStyle style) {
  if (style == YamlStyle::kMessage) {
    WriteVerbatim(out, ReadsBackUnquoted(text) ? text : Dump(text));
  } else if (ReadsBackUnquoted(text) && !MayBeDateOrNumberToGo(text)) {
    out << text;
  } else {
    out << (HasDeleteOrLineSeparator(text) ? YAML::EscapeNonAscii : YAML::EscapeAsJson)
        << YAML::DoubleQuoted << text;
  }
}

void WriteYamlKey(YAML::Emitter& out, const std::string& key, YamlStyle style) {
  if (style != YamlStyle::kMessage && key.size() > kLongestSimpleKey) out << YAML::LongKey;
  WriteYamlText(out, key, style);
}

std::string EmitYaml(const Json& value, YamlStyle style);

void WriteYamlValue(YAML::Emitter& out, const Json& value, YamlStyle style) {
  const bool block = style == YamlStyle::kBlock && !value.empty();
  if (value.is_object()) {
    out << (block ? YAML::Block : YAML::Flow) << YAML::BeginMap;
    for (const auto& [key, member] : AsEntries(value)) {
      WriteYamlKey(out, key, style);
      WriteYamlValue(out, member, style);
    }
    out << YAML::EndMap;
  } else if (value.is_array()) {
    out << (block ? YAML::Block : YAML::Flow) << YAML::BeginSeq;
    for (const Json& item : AsItems(value)) {
      if (!block && item.is_structured()) {
        // yaml-cpp pads nested brackets to their indentation even on one line, as in `[ {}]`. A new
        // emitter has no indentation.
        WriteVerbatim(out, EmitYaml(item, style));
      } else {
        WriteYamlValue(out, item, style);
      }
    }
    out << YAML::EndSeq;
  } else if (value.is_string()) {
    WriteYamlText(out, AsText(value), style);
  } else if (value.is_number_float()) {
    // yaml-cpp would write 0.1 as 0.10000000000000001.
    WriteVerbatim(out, fmt::to_string(value.get<double>()));
  } else {
    // Null, booleans and whole numbers are spelled as in JSON.
    WriteVerbatim(out, Dump(value));
  }
}

std::string EmitYaml(const Json& value, YamlStyle style) {
  YAML::Emitter out;
  WriteYamlValue(out, value, style);
  ARCSIM_CHECK(out.good());
  return {out.c_str(), out.size()};
}

}  // namespace

std::string FormatYaml(const Json& value) { return EmitYaml(value, YamlStyle::kBlock) + "\n"; }

void WriteYamlEntry(YAML::Emitter& out, const std::string& key, const Json& value) {
  WriteYamlKey(out, key, YamlStyle::kOneLine);
  WriteYamlValue(out, value, YamlStyle::kOneLine);
}

std::string FormatYamlForMessage(const Json& value) { return EmitYaml(value, YamlStyle::kMessage); }

}  // namespace arcsim
