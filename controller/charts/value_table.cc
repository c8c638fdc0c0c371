#include "controller/charts/value_table.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/charts/helm.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

// What `value` should have been, or "" if it fits.
std::string_view ExpectedTypeIfWrong(ValueType type, const Json& value) {
  switch (type) {
    case ValueType::kKeys:
    case ValueType::kMap:
      return value.is_object() ? "" : "a map";
    case ValueType::kMaps:
      return value.is_array() && std::ranges::all_of(AsItems(value), &Json::is_object)
                 ? ""
                 : "a list of maps";
    case ValueType::kList:
    case ValueType::kListOrSkips:
      return value.is_array() ? "" : "a list";
    case ValueType::kText:
      return value.is_string() ? "" : "a string";
    case ValueType::kScalar:
      return !value.is_structured() ? "" : "a string, a number or a boolean";
    case ValueType::kTextOrMap:
      return value.is_string() || value.is_object() ? "" : "a string or a map";
    case ValueType::kNumberOrSkips:
      return value.is_number() ? "" : "a number";
  }
  return "";
}

// An error names only the type, since the value itself may be a credential.
std::string DescribeType(const Json& value) {
  if (value.is_object()) return "a map";
  if (!value.is_array()) return fmt::format("a {}", value.type_name());
  const auto odd = std::ranges::find_if_not(AsItems(value), &Json::is_object);
  if (odd == AsItems(value).end()) return "a list";
  return "a list that holds " + (odd->is_null() ? "null" : DescribeType(*odd));
}

}  // namespace

void ValueTable::Add(ValueType type, std::initializer_list<std::string_view> paths) {
  for (const std::string_view path : paths) {
    ValueTable* table = this;
    for (const std::string& key : Split(path, '.')) table = &table->keys_[key];
    table->type_ = type;
  }
}

void ValueTable::AddUnder(std::initializer_list<std::string_view> parents, ValueType type,
                          std::initializer_list<std::string_view> keys) {
  for (const std::string_view parent : parents) {
    for (const std::string_view key : keys) Add(type, {fmt::format("{}.{}", parent, key)});
  }
}

FilteredValues ValueTable::Filter(Json values) const {
  FilteredValues filtered;
  Filter(values, "", filtered);
  filtered.values = std::move(values);
  return filtered;
}

Strings ValueTable::Paths() const {
  Strings paths;
  for (const auto& [key, inner] : keys_) {
    paths.push_back(key);
    for (const std::string& below : inner.Paths())
      paths.push_back(fmt::format("{}.{}", key, below));
  }
  return paths;
}

bool ValueTable::Skips(const Json& value) const {
  return (type_ == ValueType::kNumberOrSkips || type_ == ValueType::kListOrSkips) && IsSet(value) &&
         !ExpectedTypeIfWrong(type_, value).empty();
}

void ValueTable::Filter(Json& value, const std::string& path, FilteredValues& filtered) const {
  if (value.is_null()) return;
  if (const std::string_view wanted = ExpectedTypeIfWrong(type_, value); !wanted.empty()) {
    if (IsSet(value) && !Skips(value) && filtered.type_error.ok()) {
      filtered.type_error =
          Status::Error(fmt::format("values{}{} must be {}, not {}", path.empty() ? "" : ".", path,
                                    wanted, DescribeType(value)));
    }
    value = nullptr;
  } else if (value.is_object()) {
    FilterEntries(value, path, filtered);
  } else if (type_ == ValueType::kMaps) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      FilterEntries(value[i], fmt::format("{}[{}]", path, i), filtered);
    }
  }
}

void ValueTable::FilterEntries(Json& map, const std::string& path, FilteredValues& filtered) const {
  for (auto& [key, value] : map.MutableEntries()) {
    if (const auto known = keys_.find(key); known != keys_.end()) {
      const ValueTable& inner = known->second;
      if (inner.Skips(value)) {
        filtered.unread.push_back({path, key, value, ExpectedTypeIfWrong(inner.type_, value)});
      }
      inner.Filter(value, path.empty() ? key : fmt::format("{}.{}", path, key), filtered);
    } else if (type_ == ValueType::kKeys) {
      filtered.unread.push_back({path, key, value});
      value = nullptr;
    }
  }
}

Status RequireMaps(const Json& values, std::initializer_list<std::string_view> paths) {
  for (const std::string_view path : paths) {
    if (!AtDottedPath(values, path).is_object()) {
      return Status::Error(fmt::format("values.{} is missing, and the chart needs it", path));
    }
  }
  return {};
}

}  // namespace arcsim::charts
