#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/kube/names.h"
#include "core/kube/selector.h"

namespace arcsim::kube {
namespace {

using Operator = LabelSelector::Operator;
using Requirement = LabelSelector::Requirement;

constexpr std::string_view kSelectorSymbols = "=!(),<>";
constexpr std::string_view kSelectorSpaces = " \t\r\n";

struct Spelling {
  std::string_view text;
  Operator op;
};
constexpr std::array<Spelling, 7> kBinaryOperators = {{{"in", Operator::kIn},
                                                       {"notin", Operator::kNotIn},
                                                       {"=", Operator::kEquals},
                                                       {"==", Operator::kEquals},
                                                       {"!=", Operator::kNotEquals},
                                                       {">", Operator::kGreater},
                                                       {"<", Operator::kLess}}};
constexpr std::array<Spelling, 4> kExpressionOperators = {{{"In", Operator::kIn},
                                                           {"NotIn", Operator::kNotIn},
                                                           {"Exists", Operator::kExists},
                                                           {"DoesNotExist", Operator::kMissing}}};

bool TakesSet(Operator op) { return op == Operator::kIn || op == Operator::kNotIn; }
bool TakesNothing(Operator op) { return op == Operator::kExists || op == Operator::kMissing; }
bool TakesNumber(Operator op) { return op == Operator::kGreater || op == Operator::kLess; }

std::string InvalidAt(std::string_view path, std::string_view shown, const Strings& problems) {
  return fmt::format("{}: Invalid value: {}: {}", path, shown, Join(problems, "; "));
}

Status Validate(const Requirement& requirement) {
  const auto& [key, op, values] = requirement;
  Strings errors;
  if (const Strings problems = CheckQualifiedName(key); !problems.empty()) {
    errors.push_back(InvalidAt("key", Quote(key), problems));
  }
  if (TakesSet(op) && values.empty()) {
    errors.push_back(
        InvalidAt("values", "null", {"for 'in', 'notin' operators, values set can't be empty"}));
  } else if (TakesNothing(op) && !values.empty()) {
    errors.push_back(InvalidAt("values", Dump(values),
                               {"values set must be empty for exists and does not exist"}));
  } else if (TakesNumber(op) && !ParseInt(values.front())) {
    errors.push_back(InvalidAt("values[0]", Quote(values.front()),
                               {"for 'Gt', 'Lt' operators, the value must be an integer"}));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const Strings problems = CheckLabelValue(values[i]); !problems.empty()) {
      errors.push_back(
          InvalidAt(fmt::format("values[{}][{}]", i, key), Quote(values[i]), problems));
    }
  }
  if (errors.empty()) return {};
  return Status::Error(errors.size() == 1 ? errors.front() : "[" + Join(errors, ", ") + "]");
}

// Tokens are words and symbols; the empty token is the end of the text.
class SelectorParser {
 public:
  explicit SelectorParser(std::string_view text) : rest_(text.substr(0, text.find('\0'))) {
    Take();
  }

  Result<std::vector<Requirement>> Requirements() {
    std::vector<Requirement> requirements;
    if (next_.empty()) return requirements;
    if (!StartsRequirement()) return Expected(next_, "!, identifier, or 'end of string'");
    while (true) {
      ARCSIM_ASSIGN(Requirement one, OneRequirement().WithContext("unable to parse requirement"));
      requirements.push_back(std::move(one));
      const std::string_view separator = Take();
      if (separator.empty()) return requirements;
      if (separator != ",") return Expected(separator, "',' or 'end of string'");
      if (!StartsRequirement()) return Expected(next_, "identifier after ','");
    }
  }

 private:
  static bool IsSymbol(char c) { return kSelectorSymbols.find(c) != std::string_view::npos; }
  static bool IsWord(std::string_view token) { return !token.empty() && !IsSymbol(token.front()); }
  static Status Expected(std::string_view found, std::string_view wanted) {
    return Status::Error(fmt::format("found '{}', expected: {}", found, wanted));
  }

  bool StartsRequirement() const { return IsWord(next_) || next_ == "!"; }
  bool EndsRequirement() const { return next_.empty() || next_ == ","; }

  std::string_view Take() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(kSelectorSpaces)));
    std::size_t size = 0;
    while (size < rest_.size() && !IsSymbol(rest_[size]) &&
           kSelectorSpaces.find(rest_[size]) == std::string_view::npos) {
      ++size;
    }
    if (size == 0 && !rest_.empty())
      size = rest_.starts_with("==") || rest_.starts_with("!=") ? 2 : 1;
    const std::string_view taken = std::exchange(next_, rest_.substr(0, size));
    rest_.remove_prefix(size);
    return taken;
  }

  Result<Requirement> OneRequirement() {
    const bool negated = next_ == "!";
    if (negated) Take();
    if (!IsWord(next_)) return Expected(next_, "identifier");
    Requirement requirement{.key = std::string(Take())};
    if (const Strings problems = CheckQualifiedName(requirement.key); !problems.empty()) {
      return Status::Error(InvalidAt("<nil>", Quote(requirement.key), problems));
    }
    if (negated) requirement.op = Operator::kMissing;
    if (negated || EndsRequirement()) return requirement;

    const auto* spelling = std::ranges::find(kBinaryOperators, next_, &Spelling::text);
    if (spelling == kBinaryOperators.end()) return Expected(next_, "in, notin, =, ==, !=, gt, lt");
    Take();
    requirement.op = spelling->op;
    ARCSIM_ASSIGN(requirement.values, TakesSet(requirement.op) ? ValueSet() : OneValue());
    ARCSIM_TRY(Validate(requirement));
    return requirement;
  }

  Result<Strings> OneValue() {
    if (EndsRequirement()) return Strings{""};
    if (!IsWord(next_)) return Expected(next_, "identifier");
    return Strings{std::string(Take())};
  }

  // Where a value is left out, as in "()" or "(a,)", it is the empty one.
  Result<Strings> ValueSet() {
    if (next_ != "(") return Status::Error(fmt::format("found '{}' expected: '('", next_));
    Take();
    std::set<std::string> values;
    for (int commas = 0;; ++commas) {
      const bool has_word = IsWord(next_);
      if (has_word) commas = 0;
      const bool first = values.empty();
      values.emplace(has_word ? Take() : "");
      const std::string_view separator = Take();
      // The real parser takes commas in pairs, and wants a value after a pair.
      const bool after_pair = commas > 0 && commas % 2 == 0;
      if (separator == ")" && !after_pair) return Strings(values.begin(), values.end());
      if (separator == ",") continue;
      if (has_word) return Expected(separator, "',' or ')'");
      return Expected(separator, first ? "',', ')' or identifier" : "',', or identifier");
    }
  }

  std::string_view rest_;
  std::string_view next_;
};

bool Holds(const Requirement& requirement, const Json& labels) {
  const Json& label = At(labels, requirement.key);
  const Operator op = requirement.op;
  if (!label.is_string()) {
    return op == Operator::kMissing || op == Operator::kNotEquals || op == Operator::kNotIn;
  }
  if (TakesNothing(op)) return op == Operator::kExists;
  if (TakesNumber(op)) {
    const auto number = ParseInt(AsText(label));
    const auto bound = ParseInt(requirement.values.front());
    return number && (op == Operator::kGreater ? number > bound : number < bound);
  }
  return std::ranges::binary_search(requirement.values, AsText(label)) ==
         (op == Operator::kEquals || op == Operator::kIn);
}

std::string Spell(const Requirement& requirement) {
  const auto& [key, op, values] = requirement;
  if (TakesNothing(op)) return op == Operator::kExists ? key : "!" + key;
  const std::string_view symbol = std::ranges::find(kBinaryOperators, op, &Spelling::op)->text;
  if (TakesSet(op)) return fmt::format("{} {} ({})", key, symbol, Join(values, ","));
  return fmt::format("{}{}{}", key, symbol, values.front());
}

}  // namespace

LabelSelector LabelSelector::Of(std::vector<Requirement> requirements) {
  std::ranges::sort(requirements, {},
                    [](const Requirement& r) { return std::tie(r.key, r.op, r.values); });
  LabelSelector selector;
  selector.requirements_ = std::move(requirements);
  return selector;
}

Result<LabelSelector> LabelSelector::Parse(std::string_view text) {
  auto requirements = SelectorParser(text).Requirements();
  if (!requirements.ok()) return BadRequest(requirements.status().message());
  return Of(*std::move(requirements));
}

Result<LabelSelector> LabelSelector::FromObject(const Json& selector) {
  LabelSelector result = FromLabels(At(selector, "matchLabels"));
  if (selector.is_null()) {
    result.selects_nothing_ = true;
    return result;
  }
  for (const Json& expression : Items(selector, "matchExpressions")) {
    const std::string& op = Text(expression, "operator");
    const auto* spelling = std::ranges::find(kExpressionOperators, op, &Spelling::text);
    if (spelling == kExpressionOperators.end()) {
      return Status::Error(Quote(op) + " is not a valid label selector operator");
    }
    result.requirements_.push_back(
        {Text(expression, "key"), spelling->op, ToStrings(At(expression, "values"))});
  }
  for (Requirement& requirement : result.requirements_) {
    ARCSIM_TRY(Validate(requirement));
    std::ranges::sort(requirement.values);
  }
  return Of(std::move(result.requirements_));
}

LabelSelector LabelSelector::FromLabels(const Json& labels) {
  LabelSelector selector;
  for (const auto& [key, value] : AsEntries(labels)) {
    selector.requirements_.push_back({key, Operator::kEquals, {AsText(value)}});
  }
  return selector;
}

bool LabelSelector::Matches(const Json& labels) const {
  return !selects_nothing_ && std::ranges::all_of(requirements_, [&](const Requirement& one) {
    return Holds(one, labels);
  });
}

std::string LabelSelector::ToString() const {
  Strings parts;
  for (const Requirement& requirement : requirements_) parts.push_back(Spell(requirement));
  return Join(parts, ",");
}

bool SelectorMatches(const Json& selector, const Json& labels) {
  const Result<LabelSelector> parsed = LabelSelector::FromObject(selector);
  return parsed.ok() && parsed->Matches(labels);
}

}  // namespace arcsim::kube
