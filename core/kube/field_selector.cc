#include <algorithm>

#include <fmt/format.h>

#include "core/kube/api_status.h"
#include "core/kube/selector.h"

namespace arcsim::kube {
namespace {

// Splits at the commas that no backslash escapes.
std::vector<std::string_view> SplitTerms(std::string_view text) {
  std::vector<std::string_view> terms;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == ',') {
      terms.push_back(text.substr(start, i - start));
      start = i + 1;
    }
  }
  terms.push_back(text.substr(start));
  return terms;
}

Result<std::string> UnescapeFieldValue(std::string_view text) {
  std::string value;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '=') {
      return BadRequest(
          fmt::format("invalid field selector: unescaped character in value: {:d}", '='));
    }
    if (text[i] == '\\') {
      const std::string_view escape = text.substr(i++, 2);
      if (escape != "\\\\" && escape != "\\," && escape != "\\=") {
        return BadRequest(
            fmt::format("invalid field selector: invalid escape sequence: {}", escape));
      }
    }
    value += text[i];
  }
  return value;
}

const Json& FieldAt(const Json& object, std::string_view path) {
  const auto dot = path.find('.');
  if (dot == std::string_view::npos) return At(object, path);
  const Json& inner = At(object, path.substr(0, dot));
  return inner.is_null() ? inner : FieldAt(inner, path.substr(dot + 1));
}

}  // namespace

Result<FieldSelector> FieldSelector::Parse(std::string_view text) {
  std::vector<std::string_view> parts = SplitTerms(text);
  std::ranges::sort(parts);
  FieldSelector selector;
  for (const std::string_view part : parts) {
    if (part.empty()) continue;
    const auto sign = part.find('=');
    if (sign == std::string_view::npos) {
      return BadRequest(fmt::format("invalid selector: '{}'; can't understand '{}'", text, part));
    }
    std::string_view field = part.substr(0, sign);
    std::string_view escaped = part.substr(sign + 1);
    const bool negated = field.ends_with('!');
    if (negated) {
      field.remove_suffix(1);
    } else if (escaped.starts_with('=')) {
      escaped.remove_prefix(1);
    }
    ARCSIM_ASSIGN(std::string value, UnescapeFieldValue(escaped));
    if (field.empty() && value.empty()) continue;
    selector.terms_.push_back({std::string(field), std::move(value), !negated});
  }
  return selector;
}

bool FieldSelector::Matches(const Json& object) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return (FieldText(object, term.field) == term.value) == term.equal;
  });
}

std::string FieldText(const Json& object, std::string_view dotted_path) {
  const Json& value = FieldAt(object, dotted_path);
  return value.is_number() || value.is_boolean() ? Dump(value) : AsText(value);
}

}  // namespace arcsim::kube
