#include "controller/charts/helm.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/kube/go_text.h"

namespace arcsim::charts {
namespace {

// Go writes the float 5.0 as 5.
void DropZeroFractions(Json& value) {
  if (value.is_structured()) {
    for (Json& part : value) DropZeroFractions(part);
  } else if (value.is_number_float()) {
    const double number = value.get<double>();
    if (number == std::trunc(number) && std::abs(number) < 1e18) {
      value = static_cast<std::int64_t>(number);
    }
  }
}

}  // namespace

Json MergeValues(const Json& defaults, Json values) {
  if (!values.is_object()) return values;
  for (const auto& [key, fallback] : AsEntries(defaults)) {
    Json* given = values.Find(key);
    if (given == nullptr) {
      values[key] = fallback;
    } else if (given->is_null()) {
      values.erase(key);
    } else {
      *given = MergeValues(fallback, std::move(*given));
    }
  }
  return values;
}

const Json& AtDottedPath(const Json& values, std::string_view path) {
  const Json* value = &values;
  for (const std::string& key : Split(path, '.')) value = &At(*value, key);
  return *value;
}

bool IsSet(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>() != 0;
  if (value.is_string()) return !AsText(value).empty();
  return !value.empty();
}

std::string Print(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return AsText(value);
  if (value.is_number()) return kube::GoFloatText(value.get<double>());
  if (value.is_boolean()) return Dump(value);
  Strings parts;
  for (const Json& item : AsItems(value)) parts.push_back(Print(item));
  for (const auto& [key, item] : AsEntries(value)) parts.push_back(key + ":" + Print(item));
  return fmt::format("{}[{}]", value.is_object() ? "map" : "", Join(parts, " "));
}

Json Unquoted(const Json& value) {
  if (!value.is_string()) return value;
  try {
    return At(ParseYamlValue("value: " + AsText(value)), "value");
  } catch (const InputError&) {
    return value;
  }
}

std::string HashValues(const Json& values) {
  Json plain = values;
  DropZeroFractions(plain);
  return Sha256Hex(kube::GoJson(plain));
}

std::string ShortenName(std::string_view name) {
  name = name.substr(0, 63);
  if (name.ends_with('-')) name.remove_suffix(1);
  return std::string(name);
}

}  // namespace arcsim::charts
