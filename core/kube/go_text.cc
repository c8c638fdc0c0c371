#include "core/kube/go_text.h"

#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::kube {

std::string_view JsonKindName(const Json& value) {
  return value.is_boolean() ? "bool" : value.type_name();
}

std::string_view GoTypeName(const Json& value) {
  if (value.is_object()) return "map[string]interface {}";
  if (value.is_array()) return "[]interface {}";
  if (value.is_number()) return value.is_number_float() ? "float64" : "int64";
  return value.is_null() ? "<nil>" : JsonKindName(value);
}

std::string GoText(const Json& value) {
  if (value.is_string()) return AsText(value);
  if (value.is_null()) return "<nil>";
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  if (!value.is_structured()) return Dump(value);
  Strings parts;
  for (const Json& item : AsItems(value)) parts.push_back(GoText(item));
  for (const auto& [key, inner] : AsEntries(value)) parts.push_back(key + ":" + GoText(inner));
  return fmt::format("{}[{}]", value.is_object() ? "map" : "", Join(parts, " "));
}

std::string GoFloatText(double number) {
  if (!std::isfinite(number) || std::abs(number) < 1e6) return fmt::format("{}", number);
  for (int digits = 0;; ++digits) {
    std::string text = fmt::format("{:.{}e}", number, digits);
    if (ParseDouble(text) == number || digits == 16) return text;
  }
}

std::string EscapeHtmlInJson(std::string_view json) {
  return ReplaceAll(ReplaceAll(ReplaceAll(json, "<", "\\u003c"), ">", "\\u003e"), "&", "\\u0026");
}

std::string GoJson(const Json& value) { return EscapeHtmlInJson(Dump(value)); }

std::string Aggregate(const Strings& messages) {
  Strings distinct;
  std::set<std::string_view> seen;
  for (const std::string& message : messages) {
    if (seen.insert(message).second) distinct.push_back(message);
  }
  return distinct.size() == 1 ? distinct.front() : "[" + Join(distinct, ", ") + "]";
}

}  // namespace arcsim::kube
