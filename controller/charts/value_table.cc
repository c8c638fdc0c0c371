#include "controller/charts/value_table.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/charts/helm.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

// What `value` should have been, or "" if it fits.
std::string_view Misfit(Takes takes, const Json& value) {
  switch (takes) {
    case Takes::kKeys:
    case Takes::kMap:
      return value.is_object() ? "" : "a map";
    case Takes::kMaps:
      return value.is_array() && std::ranges::all_of(AsItems(value), &Json::is_object)
                 ? ""
                 : "a list of maps";
    case Takes::kList:
    case Takes::kListOrSkips:
      return value.is_array() ? "" : "a list";
    case Takes::kText:
      return value.is_string() ? "" : "a string";
    case Takes::kScalar:
      return !value.is_structured() ? "" : "a string, a number or a boolean";
    case Takes::kTextOrMap:
      return value.is_string() || value.is_object() ? "" : "a string or a map";
    case Takes::kNumberOrSkips:
      return value.is_number() ? "" : "a number";
  }
  return "";
}

// Never the value itself, which may be a credential.
std::string DescribeType(const Json& value) {
  if (value.is_object()) return "a map";
  if (!value.is_array()) return fmt::format("a {}", value.type_name());
  const auto odd = std::ranges::find_if_not(AsItems(value), &Json::is_object);
  if (odd == AsItems(value).end()) return "a list";
  return "a list that holds " + (odd->is_null() ? "null" : DescribeType(*odd));
}

}  // namespace

void ValueTable::Add(Takes takes, std::initializer_list<std::string_view> paths) {
  for (const std::string_view path : paths) {
    ValueTable* table = this;
    for (const std::string& key : Split(path, '.')) table = &table->keys_[key];
    table->takes_ = takes;
  }
}

void ValueTable::AddUnder(std::initializer_list<std::string_view> parents, Takes takes,
                          std::initializer_list<std::string_view> keys) {
  for (const std::string_view parent : parents) {
    for (const std::string_view key : keys) Add(takes, {fmt::format("{}.{}", parent, key)});
  }
}

SiftedValues ValueTable::Sift(Json values) const {
  SiftedValues sifted;
  Sift(values, "", sifted);
  sifted.values = std::move(values);
  return sifted;
}

void ValueTable::Sift(Json& value, const std::string& path, SiftedValues& sifted) const {
  if (value.is_null()) return;
  if (const std::string_view wanted = Misfit(takes_, value); !wanted.empty()) {
    const bool skipped = takes_ == Takes::kNumberOrSkips || takes_ == Takes::kListOrSkips;
    if (IsSet(value) && skipped) {
      sifted.ignored.push_back(path);
    } else if (IsSet(value) && sifted.verdict.ok()) {
      sifted.verdict =
          Status::Error(fmt::format("values{}{} must be {}, not {}", path.empty() ? "" : ".", path,
                                    wanted, DescribeType(value)));
    }
    value = nullptr;
  } else if (value.is_object()) {
    SiftEntries(value, path, sifted);
  } else if (takes_ == Takes::kMaps) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      SiftEntries(value[i], fmt::format("{}[{}]", path, i), sifted);
    }
  }
}

void ValueTable::SiftEntries(Json& map, const std::string& path, SiftedValues& sifted) const {
  for (auto& [key, value] : map.MutableEntries()) {
    std::string inner = path.empty() ? key : fmt::format("{}.{}", path, key);
    if (const auto known = keys_.find(key); known != keys_.end()) {
      known->second.Sift(value, inner, sifted);
    } else if (takes_ == Takes::kKeys) {
      sifted.ignored.push_back(std::move(inner));
      value = nullptr;
    }
  }
}

Status RequireMaps(const Json& values, std::initializer_list<std::string_view> paths) {
  for (const std::string_view path : paths) {
    const Json* value = &values;
    for (const std::string& key : Split(path, '.')) value = &At(*value, key);
    if (!value->is_object()) {
      return Status::Error(fmt::format("values.{} is missing, and the chart needs it", path));
    }
  }
  return {};
}

}  // namespace arcsim::charts
