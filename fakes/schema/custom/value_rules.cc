#include "fakes/schema/custom/value_rules.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/go_text.h"

namespace arcsim::schema {
namespace {

bool IsWhole(double number) {
  constexpr double kLargestExact = 9007199254740991;
  const double nearest = std::round(number);
  return std::abs(number) <= kLargestExact &&
         std::abs(number - nearest) <= 1e-9 * std::abs(nearest);
}

Node::Type TypeOfValue(const Json& value) {
  using enum Node::Type;
  if (value.is_string()) return kString;
  if (value.is_object()) return kObject;
  if (value.is_array()) return kArray;
  if (value.is_boolean()) return kBoolean;
  // Go reads an integer that is too large for int64 as a float.
  const bool too_large = value.is_beyond_int64();
  return value.is_number_float() || too_large ? kNumber : kInteger;
}

bool HasType(const Json& value, Node::Type wanted) {
  using enum Node::Type;
  const Node::Type actual = TypeOfValue(value);
  if (wanted == kAny || wanted == actual) return true;
  if (wanted == kNumber) return actual == kInteger;
  if (wanted != kInteger && wanted != kIntOrString) return false;
  return actual == kInteger || (actual == kNumber && IsWhole(value.get<double>())) ||
         (actual == kString && wanted == kIntOrString);
}

std::int64_t CountCharacters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

void InvalidInBody(Field field, const Json& shown, std::string_view demand) {
  field.Invalid(shown, fmt::format("{} in body {}", field.path(), demand));
}

void WrongType(Field field, std::string_view wanted, std::string_view found) {
  field.AddError(
      FieldError::Kind::kTypeInvalid, Quote(found),
      fmt::format("{} in body must be of type {}: {}", field.path(), wanted, Quote(found)));
}

// An error about a combination of schemas belongs to no field.
void ReportUnmetRule(Field field, std::string_view demand) {
  field.report().root().Invalid("", fmt::format("{} must {}", Quote(field.path()), demand));
}

void CheckTextConstraints(const Constraints& rules, Field field) {
  const std::string& text = field.text();
  if (rules.max_length && CountCharacters(text) > *rules.max_length) {
    field.TooLong(*rules.max_length);
  } else if (rules.min_length && CountCharacters(text) < *rules.min_length) {
    InvalidInBody(field, text, fmt::format("should be at least {} chars long", *rules.min_length));
  } else if (rules.pattern && !rules.pattern->MatchesPartOf(text)) {
    InvalidInBody(field, text, fmt::format("should match '{}'", rules.pattern->source()));
  }
  if (rules.format_check != nullptr && !rules.format_check(text)) {
    WrongType(field, rules.format, text);
  }
}

// For an integer the server cuts a limit or a factor down to an integer too.
Json AsSameNumberType(const Json& value, double number) {
  if (value.is_number_float() || std::abs(number) > 9e18) return number;
  return static_cast<std::int64_t>(number);
}

void CheckMultiple(Field field, const Json& factor) {
  const double divisor = factor.get<double>();
  if (divisor <= 0) {
    field.Invalid(factor, fmt::format("factor MultipleOf declared for {} must be positive: {}",
                                      field.path(), ShowValue(factor)));
    return;
  }
  const bool divides = factor.is_number_float() ? IsWhole(field.json().get<double>() / divisor)
                                                : field.integer() % AsInt(factor) == 0;
  if (!divides) InvalidInBody(field, field.json(), "should be a multiple of " + ShowValue(factor));
}

void CheckBound(Field field, const Constraints::Bound& bound, bool is_minimum) {
  const Json& value = field.json();
  const Json limit = AsSameNumberType(value, bound.limit);
  if (value == limit ? !bound.exclusive : (limit < value) == is_minimum) return;
  InvalidInBody(field, value,
                fmt::format("should be {} than {}{}", is_minimum ? "greater" : "less",
                            bound.exclusive ? "" : "or equal to ", ShowValue(limit)));
}

void CheckNumberConstraints(const Constraints& rules, Field field) {
  if (rules.multiple_of) CheckMultiple(field, AsSameNumberType(field.json(), *rules.multiple_of));
  if (rules.minimum) CheckBound(field, *rules.minimum, true);
  if (rules.maximum) CheckBound(field, *rules.maximum, false);
}

void CheckCount(Field field, std::optional<std::int64_t> least, std::optional<std::int64_t> most,
                std::string_view noun) {
  const auto count = static_cast<std::int64_t>(field.size());
  if (least && count < *least) {
    InvalidInBody(field, count, fmt::format("should have at least {} {}", *least, noun));
  }
  if (most && count > *most) field.TooMany(*most);
}

void CheckEnum(const Constraints& rules, Field field) {
  if (rules.allowed.empty()) return;
  if (field.present() && std::ranges::find(rules.allowed, field.json()) != rules.allowed.end()) {
    return;
  }
  Strings names;
  for (const Json& value : rules.allowed) {
    names.push_back(value.is_string() ? AsText(value) : kube::GoJson(value));
  }
  field.report().errors().push_back(FieldError::NotSupported(field.path(), field.json(), names));
}

// The earlier form of an item. Only a list of type map can tell.
const Json* EarlierItem(const Node& list, const Json& item, const Json* before) {
  if (before == nullptr || list.list_type != Node::ListType::kMap) return nullptr;
  for (const Json& candidate : AsItems(*before)) {
    const auto same = [&](const std::string& key) { return At(candidate, key) == At(item, key); };
    if (std::ranges::all_of(list.list_keys, same)) return &candidate;
  }
  return nullptr;
}

const Json* EarlierMember(const Json* before, const std::string& key) {
  return before != nullptr ? before->Find(key) : nullptr;
}

class ValueChecker {
 public:
  explicit ValueChecker(FieldErrors& errors) : errors_(errors) {}

  void Check(const Node& schema, Field field, const Json* before) {
    const Json& value = field.json();
    if (before != nullptr && *before == value) return;
    progress_ += 5;
    CheckType(schema, field);
    const Constraints* rules = schema.constraints.get();
    if (rules != nullptr && field.present()) CheckCombinations(*rules, field, before);
    if (value.is_array() && schema.items) {
      for (const Field item : field.items()) {
        Check(*schema.items, item, EarlierItem(schema, item.json(), before));
      }
    }
    if (rules != nullptr) CheckOwnConstraints(*rules, field);
    if (value.is_object()) CheckMembers(schema, field, before);
  }

 private:
  struct Trial {
    int passed = 0;
    FieldErrors closest_failure;
  };

  void CheckType(const Node& schema, Field field) {
    const std::string_view wanted = TypeName(schema.type);
    if (!field.present()) {
      if (!wanted.empty() && !schema.nullable) WrongType(field, wanted, "null");
    } else if (HasType(field.json(), schema.type)) {
      progress_ += wanted.empty() ? 0 : 2;
    } else if (schema.constraints && !schema.constraints->format.empty()) {
      CheckTypeOfFormatted(schema, field);
    } else {
      WrongType(field, wanted, TypeName(TypeOfValue(field.json())));
    }
  }

  // Where there is a format the server names that, and lets a list pass for a string.
  static void CheckTypeOfFormatted(const Node& schema, Field field) {
    const Node::Type actual = TypeOfValue(field.json());
    if (actual != Node::Type::kString && actual != Node::Type::kArray) {
      const std::string_view number = actual == Node::Type::kNumber ? "float64" : "int64";
      WrongType(field, schema.constraints->format, field.json().is_number() ? number : "");
    } else if (HasType(0, schema.type)) {
      WrongType(field, TypeName(schema.type), TypeName(actual));
    }
  }

  static void CheckOwnConstraints(const Constraints& rules, Field field) {
    const Json& value = field.json();
    if (value.is_string()) CheckTextConstraints(rules, field);
    if (value.is_number()) CheckNumberConstraints(rules, field);
    if (value.is_array()) CheckCount(field, rules.min_items, rules.max_items, "items");
    CheckEnum(rules, field);
    if (value.is_object()) {
      CheckCount(field, rules.min_properties, rules.max_properties, "properties");
    }
  }

  void CheckMembers(const Node& schema, Field object, const Json* before) {
    for (const auto& [key, value] : AsEntries(object.json())) {
      if (const Node* member = schema.ForKey(key)) {
        Check(*member, object[key], EarlierMember(before, key));
      } else if (schema.other_keys == Node::OtherKeys::kRefused) {
        object.Invalid(key,
                       fmt::format("{}.{} in body is a forbidden property", object.path(), key));
      }
    }
    for (const std::string& key : schema.required) {
      if (!object.json().contains(key)) object[key].Required();
    }
  }

  void CheckCombinations(const Constraints& rules, Field field, const Json* before) {
    if (!rules.any_of.empty()) {
      const Trial trial = Try(rules.any_of, field, before, 1);
      if (trial.passed == 0) Fail(field, "validate at least one schema (anyOf)", trial);
    }
    if (!rules.one_of.empty()) {
      constexpr std::string_view kDemand = "validate one and only one schema (oneOf)";
      const Trial trial = Try(rules.one_of, field, before, std::ssize(rules.one_of));
      if (trial.passed == 0) Fail(field, fmt::format("{}. Found none valid", kDemand), trial);
      if (trial.passed > 1) {
        ReportUnmetRule(field,
                        fmt::format("{}. Found {} valid alternatives", kDemand, trial.passed));
      }
    }
    CheckAll(rules.all_of, field, before);
    if (rules.negated && Try({rules.negated.get(), 1}, field, before, 1).passed == 1) {
      ReportUnmetRule(field, "not validate the schema (not)");
    }
  }

  void CheckAll(std::span<const Node> schemas, Field field, const Json* before) {
    std::size_t passed = 0;
    for (const Node& schema : schemas) {
      const std::size_t earlier = errors_.size();
      Check(schema, field, before);
      if (errors_.size() == earlier) ++passed;
    }
    if (passed == schemas.size()) return;
    ReportUnmetRule(field, fmt::format("validate all the schemas (allOf){}",
                                       passed == 0 ? ". None validated" : ""));
  }

  // Tries alternatives until `enough` have passed, and reports nothing.
  Trial Try(std::span<const Node> schemas, Field field, const Json* before, std::ptrdiff_t enough) {
    Trial trial;
    const std::ptrdiff_t earlier = std::ssize(errors_);
    const int start = progress_;
    int furthest = start;
    for (const Node& schema : schemas) {
      progress_ = start;
      Check(schema, field, before);
      if (std::ssize(errors_) == earlier) {
        if (++trial.passed == enough) break;
      } else if (progress_ > furthest) {
        furthest = progress_;
        trial.closest_failure.assign(errors_.begin() + earlier, errors_.end());
      }
      errors_.resize(earlier);
    }
    return trial;
  }

  void Fail(Field field, std::string_view demand, const Trial& trial) {
    ReportUnmetRule(field, demand);
    errors_.insert(errors_.end(), trial.closest_failure.begin(), trial.closest_failure.end());
  }

  FieldErrors& errors_;
  // How much has been checked and matched. Of failed alternatives, the one with most is reported.
  int progress_ = 0;
};

}  // namespace

void CheckValue(const Node& schema, Field value, const Json* before) {
  Report relative(value.json());
  ValueChecker(relative.errors()).Check(schema, relative.root(), before);
  if (relative.errors().empty()) return;

  const std::string base = value.path();
  std::set<std::string> seen;
  for (FieldError& error : relative.errors()) {
    if (!seen.insert(error.ToString()).second) continue;
    // At the top, the server writes a map's key with a dot before it.
    if (schema.other_values && !error.field.empty() &&
        error.detail.starts_with(error.field + " in body")) {
      error.detail.insert(0, ".");
    }
    if (error.field.empty()) {
      error.field = base.empty() ? "<nil>" : base;
    } else if (!base.empty()) {
      error.field = fmt::format("{}.{}", base, error.field);
    }
    value.report().errors().push_back(std::move(error));
  }
}

}  // namespace arcsim::schema
