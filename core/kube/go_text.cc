#include "core/kube/go_text.h"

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

}  // namespace arcsim::kube
