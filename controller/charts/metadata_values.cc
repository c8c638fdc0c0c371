#include "controller/charts/metadata_values.h"

#include <cmath>

#include <fmt/format.h>

#include "controller/charts/helm.h"
#include "core/base/text.h"
#include "core/kube/names.h"

namespace arcsim::charts {
namespace {

constexpr std::size_t kMaxNameLength = 63;
constexpr std::size_t kMaxPrefixLength = 253;
constexpr std::string_view kNameForm =
    "consist of alphanumeric characters, '-', '_' or '.', and must start and end with an "
    "alphanumeric character";

// The path of each map that may have `labels` and `annotations`, in the order of the checks.
std::vector<Strings> MetadataPaths(const Json& values) {
  std::vector<Strings> paths = {{}, {"template", "metadata"}, {"listenerTemplate", "metadata"}};
  for (const auto& [target, metadata] : Entries(values, "resourceMeta")) {
    paths.push_back({"resourceMeta", target});
  }
  return paths;
}

// What a template's `kindOf` calls the value.
std::string_view TemplateKindOf(const Json& value) {
  if (value.is_null()) return "invalid";
  if (value.is_object()) return "map";
  if (value.is_array()) return "slice";
  if (value.is_number()) return "float64";
  return value.is_boolean() ? "bool" : "string";
}

std::string MetadataText(const Json& value) {
  if (!value.is_number()) return Print(value);
  const double number = value.get<double>();
  return number == std::floor(number) ? fmt::format("{:.0f}", number) : Print(value);
}

// Each of these three says what is wrong, or gives "" if nothing is.

std::string PrefixProblem(const std::string& prefix) {
  if (prefix.size() > kMaxPrefixLength) {
    return fmt::format("the prefix {} must be a DNS subdomain of no more than {} characters",
                       Quote(prefix), kMaxPrefixLength);
  }
  // The API server has no such limit on a segment.
  for (const std::string& segment : Split(prefix, '.')) {
    if (segment.size() <= kMaxNameLength) continue;
    return fmt::format("the prefix segment {} must be no more than {} characters", Quote(segment),
                       kMaxNameLength);
  }
  if (kube::CheckDnsSubdomain(prefix).empty()) return "";
  return fmt::format(
      "the prefix {} must be a DNS subdomain, so it must consist of dot-separated segments of "
      "lowercase alphanumeric characters or '-', each starting and ending with an alphanumeric "
      "character",
      Quote(prefix));
}

std::string KeyProblem(std::string_view key) {
  if (const auto slash = key.find('/'); slash != std::string_view::npos) {
    if (slash != key.rfind('/')) {
      return "a qualified name must consist of an optional DNS subdomain prefix followed by a "
             "single '/'";
    }
    std::string problem = PrefixProblem(std::string(key.substr(0, slash)));
    if (!problem.empty()) return problem;
  }
  if (kube::CheckQualifiedName(key).empty()) return "";
  return fmt::format("the name part must be no more than {} characters, {}", kMaxNameLength,
                     kNameForm);
}

std::string ScalarProblem(const Json& value) {
  if (value.is_null() || value.is_structured()) {
    return fmt::format("must be a scalar, got {}. Quote the value if it is meant to be a string",
                       TemplateKindOf(value));
  }
  if (value.is_number() && std::abs(value.get<double>()) >= 0x1p53) {
    return "unquoted integers outside the IEEE 754 safe range must be quoted to preserve their "
           "exact value";
  }
  return "";
}

// `kind` is "label" or "annotation".
Status CheckMetadataEntry(std::string_view kind, std::string_view key, const Json& value) {
  if (const std::string problem = KeyProblem(key); !problem.empty()) {
    return Status::Error(fmt::format("invalid {} key {}: {}", kind, Quote(key), problem));
  }
  if (const std::string problem = ScalarProblem(value); !problem.empty()) {
    return Status::Error(fmt::format("invalid value for {} {}: {}", kind, Quote(key), problem));
  }
  const std::string text = MetadataText(value);
  if (kind != "label" || kube::CheckLabelValue(text).empty()) return {};
  return Status::Error(fmt::format(
      "invalid value {} for label {}: {}", Quote(text), Quote(key),
      text.size() > kMaxNameLength
          ? fmt::format("a label value must be no more than {} characters", kMaxNameLength)
          : fmt::format("a valid label value must be an empty string or {}", kNameForm)));
}

// Checks the labels or the annotations of the map at `path`, and that only maps lead to them.
Status CheckMetadataMap(const Json& values, Strings path, const std::string& kind) {
  path.push_back(kind + "s");
  const Json* map = &values;
  std::string place = ".Values";
  for (const std::string& key : path) {
    map = &At(*map, key);
    place += "." + key;
    if (map->is_null() || map->is_object()) continue;
    return Status::Error(fmt::format("{}: must be a mapping, got {}", place, TemplateKindOf(*map)));
  }
  for (const auto& [key, value] : AsEntries(*map)) {
    const Status status = CheckMetadataEntry(kind, key, value);
    if (!status.ok()) return Status::Error(fmt::format("{}: {}", place, status.message()));
  }
  return {};
}

void StringifyMetadataMap(Json& values, Strings path, const std::string& field) {
  path.push_back(field);
  Json* map = &values;
  for (const std::string& key : path) {
    if (!At(*map, key).is_object()) return;
    map = &(*map)[key];
  }
  for (auto& [key, value] : map->MutableEntries()) value = MetadataText(value);
}

}  // namespace

Status CheckMetadataValues(const Json& values) {
  for (const Strings& path : MetadataPaths(values)) {
    ARCSIM_TRY(CheckMetadataMap(values, path, "label"));
    ARCSIM_TRY(CheckMetadataMap(values, path, "annotation"));
  }
  return {};
}

void StringifyMetadataValues(Json& values) {
  for (const Strings& path : MetadataPaths(values)) {
    StringifyMetadataMap(values, path, "labels");
    StringifyMetadataMap(values, path, "annotations");
  }
}

}  // namespace arcsim::charts
