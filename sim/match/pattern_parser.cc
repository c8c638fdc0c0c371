#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/match/pattern.h"

namespace arcsim::sim {

// Reads a pattern, and checks it against the shape of what it will be matched with.
class PatternParser {
 public:
  explicit PatternParser(const Strings& saved) : saved_(saved) {}

  Pattern Parse(const Node& node, const Shape& shape) const {
    if (node.json().is_object()) return ParseMap(node, shape);
    if (node.json().is_array()) return ParseList(node, shape);
    return OnItemIfLabels(shape, Make(Kind::kEqual, node.json(), Scalar(node, Leaf(shape))));
  }

 private:
  using Kind = Pattern::Kind;
  using FieldType = Shape::Kind;

  static Pattern Make(Kind kind, Json source, Json operand, std::vector<Pattern> parts = {}) {
    Pattern pattern;
    pattern.kind_ = kind;
    pattern.source_ = std::move(source);
    pattern.operand_ = std::move(operand);
    pattern.parts_ = std::move(parts);
    return pattern;
  }

  static Shape Leaf(const Shape& shape) {
    return shape.kind == FieldType::kLabels ? shape.Element() : shape;
  }

  static Pattern OnItemIfLabels(const Shape& shape, Pattern pattern) {
    if (shape.kind != FieldType::kLabels) return pattern;
    Json source = pattern.source_;
    return Make(Kind::kItems, std::move(source), nullptr, {std::move(pattern)});
  }

  static std::string_view Describe(const Shape& shape) {
    switch (shape.kind) {
      case FieldType::kText:
        return "text";
      case FieldType::kNumber:
        return "a number";
      case FieldType::kDuration:
        return "a duration";
      case FieldType::kFlag:
        return "true or false";
      case FieldType::kLabels:
      case FieldType::kList:
        return "a list";
      default:
        return "a map";
    }
  }

  static Json Scalar(const Node& node, const Shape& shape) {
    const Json& value = node.json();
    if (shape.kind == FieldType::kDuration) return ToSeconds(node.ToDuration());
    if (!shape.choices.empty()) return node.ToChoice(shape.choices, node.key());
    const bool fits = shape.kind == FieldType::kAny ||
                      (shape.kind == FieldType::kText && value.is_string()) ||
                      (shape.kind == FieldType::kNumber && value.is_number()) ||
                      (shape.kind == FieldType::kFlag && value.is_boolean());
    if (!fits) node.FailAsNot(Describe(shape));
    return value;
  }

  Pattern ParseList(const Node& node, const Shape& shape) const {
    if (shape.kind != FieldType::kAny && shape.kind != FieldType::kList &&
        shape.kind != FieldType::kLabels) {
      node.FailAsNot(
          fmt::format("{} (for a choice of values, write {{$in: [...]}})", Describe(shape)));
    }
    if (node.json().empty()) {
      node.Fail("[] matches every list; for an empty one write {$exactly: []} or {$exists: false}");
    }
    return Make(Kind::kItems, node.json(), nullptr, ParseEach(node, shape.Element()));
  }

  std::vector<Pattern> ParseEach(const Node& list, const Shape& shape) const {
    std::vector<Pattern> parts;
    for (const Node& item : list.Items()) parts.push_back(Parse(item, shape));
    return parts;
  }

  Pattern ParseMap(const Node& node, const Shape& shape) const {
    std::vector<Pattern> parts;
    for (const Node& entry : node.Entries()) {
      const bool is_operator = entry.key().starts_with('$');
      parts.push_back(is_operator ? ParseOperator(entry, shape) : ParseField(node, entry, shape));
    }
    RefuseEmptyRange(node, parts);
    return Make(Kind::kEvery, node.json(), nullptr, std::move(parts));
  }

  static void RefuseEmptyRange(const Node& node, const std::vector<Pattern>& parts) {
    for (const Pattern& low : parts) {
      for (const Pattern& high : parts) {
        if (low.kind_ != Kind::kMore && low.kind_ != Kind::kAtLeast) continue;
        if (high.kind_ != Kind::kLess && high.kind_ != Kind::kAtMost) continue;
        const bool closed = low.kind_ == Kind::kAtLeast && high.kind_ == Kind::kAtMost;
        if (closed ? low.operand_ > high.operand_ : low.operand_ >= high.operand_) {
          node.Fail("no value lies between these bounds");
        }
      }
    }
  }

  Pattern ParseField(const Node& map, const Node& entry, const Shape& shape) const {
    const auto field = shape.FindField(entry.key());
    if (field == nullptr && shape.kind != FieldType::kRecord) {
      entry.Fail(fmt::format("`{}` is {} and has no field {}{}", map.key(), Describe(shape),
                             Quote(entry.key()), SuggestOperator("$" + entry.key())));
    }
    if (field == nullptr) {
      entry.Fail(fmt::format("unknown field {} of {}{}", Quote(entry.key()), shape.name,
                             Suggestion(entry.key(), shape.FieldNames())));
    }
    Pattern pattern = Make(Kind::kField, entry.json(), entry.key(), {Parse(entry, field->shape)});
    const bool holds_labels =
        field->shape.kind == FieldType::kLabels && field->shape.choices.empty();
    if (holds_labels && entry.labels_ignore_case()) IgnoreCase(pattern);
    if (field->under.empty()) return pattern;
    return Make(Kind::kField, entry.json(), field->under, {std::move(pattern)});
  }

  static void IgnoreCase(Pattern& pattern) {
    pattern.ignores_case_ = true;
    if (pattern.regex_)
      pattern.regex_ = std::make_shared<RE2>("(?i)" + pattern.regex_->pattern(), RE2::Quiet);
    for (Pattern& part : pattern.parts_) IgnoreCase(part);
  }

  static std::string SuggestOperator(const std::string& word) {
    const auto nearest = NearestSpelling(word, Operators());
    return nearest ? Suggestion(word, Operators()) : "";
  }

  static Strings Operators() {
    return {"$exists", "$contains", "$regex", "$in", "$not", "$exactly",
            "$saved",  "$lt",       "$lte",   "$gt", "$gte"};
  }

  Pattern ParseOperator(const Node& entry, const Shape& shape) const {
    const std::string& name = entry.key();
    const Json source = {{name, entry.json()}};
    if (name == "$exists") return Make(Kind::kExists, source, entry.ToFlag());
    if (name == "$saved") return Make(Kind::kSaved, source, entry.ToChoice(saved_, "saved value"));
    if (name == "$exactly") return Make(Kind::kEqual, source, Exact(entry, shape));
    if (name == "$contains" || name == "$regex") {
      return OnItemIfLabels(shape, ParseTextTest(entry, Leaf(shape)));
    }
    if (name == "$not") {
      Pattern negated = Parse(entry, shape);
      if (negated.MatchesEverything()) entry.Fail("`$not` of an empty pattern matches nothing");
      return Make(Kind::kNot, source, nullptr, {std::move(negated)});
    }
    if (name == "$in") {
      if (entry.Items().empty()) entry.Fail("`$in` of an empty list matches nothing");
      return Make(Kind::kAnyOf, source, nullptr, ParseEach(entry, shape));
    }
    if (name == "$lt") return Make(Kind::kLess, source, Bound(entry, shape));
    if (name == "$lte") return Make(Kind::kAtMost, source, Bound(entry, shape));
    if (name == "$gt") return Make(Kind::kMore, source, Bound(entry, shape));
    if (name == "$gte") return Make(Kind::kAtLeast, source, Bound(entry, shape));
    entry.Fail(fmt::format("unknown operator {}{}", Quote(name), Suggestion(name, Operators())));
  }

  static Json Exact(const Node& node, const Shape& shape) {
    if (node.json().is_structured()) return node.json();
    const Json scalar = Scalar(node, Leaf(shape));
    return shape.kind == FieldType::kLabels ? Json::array({scalar}) : scalar;
  }

  static Pattern ParseTextTest(const Node& entry, const Shape& shape) {
    if (shape.kind != FieldType::kAny && shape.kind != FieldType::kText) {
      entry.Fail(
          fmt::format("`{}` is for text, and this field is {}", entry.key(), Describe(shape)));
    }
    const bool is_regex = entry.key() == "$regex";
    const std::string text = entry.ToText();
    Pattern test = Make(is_regex ? Kind::kRegex : Kind::kContains, {{entry.key(), text}}, text);
    if (is_regex) {
      test.regex_ = std::make_shared<RE2>(text, RE2::Quiet);
      if (!test.regex_->ok()) entry.Fail("invalid regular expression: " + test.regex_->error());
    }
    const auto matches = [&](const std::string& choice) { return test.Matches(choice); };
    if (!shape.choices.empty() && std::ranges::none_of(shape.choices, matches)) {
      entry.Fail(fmt::format("{} matches none of {}", Quote(text), Join(shape.choices, ", ")));
    }
    return test;
  }

  static double Bound(const Node& entry, const Shape& shape) {
    if (shape.kind != FieldType::kAny && shape.kind != FieldType::kNumber &&
        shape.kind != FieldType::kDuration) {
      entry.Fail(fmt::format("`{}` is for numbers and durations, and this field is {}", entry.key(),
                             Describe(shape)));
    }
    if (entry.json().is_number()) return entry.json().get<double>();
    return ToSeconds(entry.ToDuration());
  }

  const Strings& saved_;
};

Pattern Pattern::Parse(const Node& node, const Shape& shape, const Strings& saved) {
  return PatternParser(saved).Parse(node, shape);
}

}  // namespace arcsim::sim
