#include "sim/scenario/expectation.h"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

constexpr std::array kPercentiles = {"p50", "p95", "p99", "max"};

// Whether a pattern matches changes only at the numbers in it. So trying the values at and next to
// those shows whether it can ever hold, and whether it can ever fail.
std::vector<double> BoundaryValues(const Pattern& pattern, bool whole) {
  std::vector<double> values = {0, 1e15};
  for (const double number : pattern.Numbers()) {
    const double middle = whole ? std::floor(number) : number;
    const double step = whole ? 1 : 1e-6;
    values.insert(values.end(), {middle - step, middle, middle + step});
  }
  std::erase_if(values, [](double value) { return value < 0; });
  return values;
}

struct Outcomes {
  bool can_hold = false;
  bool can_fail = false;
};

Outcomes PossibleOutcomes(const Pattern& pattern, bool whole,
                          const std::function<Json(double)>& make_value) {
  if (pattern.UsesSaved()) return {true, true};
  Outcomes outcomes;
  for (const double value : BoundaryValues(pattern, whole)) {
    (pattern.Matches(make_value(value)) ? outcomes.can_hold : outcomes.can_fail) = true;
  }
  return outcomes;
}

Pattern ParseCount(const Node& expectation, const Node& node, const Strings& saved) {
  Pattern count = Pattern::Parse(node, {Shape::Kind::kNumber}, saved);
  const Outcomes outcomes = PossibleOutcomes(count, true, [](double value) { return Json(value); });
  if (!outcomes.can_hold) node.Fail(fmt::format("no count can be {}", Brief(node.json())));
  const bool checks_more = expectation.Find("all") || expectation.Find("latency");
  if (!outcomes.can_fail && !checks_more) {
    node.Fail(fmt::format("this check cannot fail: every count is {}", Brief(node.json())));
  }
  const auto allows = [&](double value) { return value > 0 && count.Matches(value); };
  if (!count.UsesSaved() && std::ranges::none_of(BoundaryValues(count, true), allows)) {
    for (const char* key : {"all", "latency", "save"}) {
      if (const auto idle = expectation.Find(key)) {
        idle->Fail(fmt::format("`{}` has no record to look at when the count is 0", key));
      }
    }
  }
  return count;
}

Pattern ParseLatency(const Node& expectation, const Node& node, const Strings& saved) {
  if (!expectation.Find("jobs")) node.Fail("`latency` is for `jobs`");
  if (expectation.Find("within") && !expectation.Find("count")) {
    node.Fail(
        "`latency` with `within` needs a `count`, or it would hold before any job had waited");
  }
  std::vector<Shape::Field> fields;
  fields.reserve(kPercentiles.size());
  for (const char* name : kPercentiles) fields.push_back({name, {Shape::Kind::kDuration}});
  Pattern latency = Pattern::Parse(node, Shape::Record("latency", std::move(fields)), saved);
  const Outcomes outcomes = PossibleOutcomes(latency, false, [](double wait) {
    Json waits;
    for (const char* name : kPercentiles) waits[name] = wait;
    return waits;
  });
  if (!outcomes.can_fail)
    node.Fail("this check cannot fail: every latency is " + Brief(node.json()));
  return latency;
}

std::size_t ParseSince(const Node& node, Subject subject, const Strings& steps) {
  if (!IsHistory(subject)) node.Fail("`since` is for `requests`, `calls` and `logs`");
  const std::string name = node.ToText();
  const auto latest = std::find(steps.rbegin(), steps.rend(), name);
  if (latest != steps.rend()) return steps.rend() - latest - 1;
  Strings named = steps;
  std::erase(named, "");
  node.Fail(fmt::format("no earlier step is named {}{}", Quote(name), Suggestion(name, named)));
}

StringMap ParseSave(const Node& node, const Shape& shape) {
  StringMap save;
  for (const Node& entry : node.Entries()) {
    const std::string path = entry.ToText();
    const std::string head = path.substr(0, path.find('.'));
    const auto field = shape.FindField(head);
    if (field == nullptr) {
      entry.Fail(fmt::format("unknown field {} of {}{}", Quote(head), shape.name,
                             Suggestion(head, shape.FieldNames())));
    }
    save[entry.key()] = field->under.empty() ? path : field->under + "." + path;
  }
  return save;
}

Keys MakeExpectationKeys() {
  using schema::Described;
  const Json pattern = schema::Ref("pattern");
  const Json duration = schema::Ref("duration");
  const Json map = schema::Type("object");
  Json latency = map;
  for (const char* percentile : kPercentiles) latency["properties"][percentile] = pattern;

  Keys keys;
  for (const std::string& subject : SubjectNames()) keys.push_back({subject, schema::Ref(subject)});
  keys.insert(
      keys.end(),
      {{"count", Described(pattern, "How many are selected. Default: at least one.")},
       {"all", Described(map, "A pattern that every selected record must match.")},
       {"latency", latency},
       {"since", Described(schema::Ref("text"), "Only history from the step of this name on.")},
       {"within", Described(duration, "It passes as soon as it holds and fails at this deadline.")},
       {"for", Described(duration, "It must then hold for this long.")},
       {"save", Described(map, "Names and the paths of fields to keep for $saved.")},
       {"knownFailure", Described(schema::Type("string"), "Why it is expected to fail.")}});
  return keys;
}

}  // namespace

const Keys& Expectation::AllKeys() {
  static const Keys keys = MakeExpectationKeys();
  return keys;
}

Expectation Expectation::Parse(const Node& node, const Strings& saved, const Strings& steps) {
  node.AllowOnly(NamesOf(AllKeys()));
  Expectation expectation{.location = node.location(),
                          .filter = Filter::Parse(node.RequireOneOf(SubjectNames()), saved),
                          .within = node.FindDuration("within"),
                          .lasts = node.FindDuration("for"),
                          .known_failure = node.TextOr("knownFailure")};
  const Filter& filter = expectation.filter;
  const Shape shape = ShapeOf(filter.subject, filter.kind);
  if (const auto all = node.Find("all")) {
    all->ToMap();
    expectation.all = Pattern::Parse(*all, shape, saved);
    if (expectation.all.MatchesEverything())
      all->Fail("this check cannot fail: `all` asks for nothing");
  }
  if (const auto count = node.Find("count")) expectation.count = ParseCount(node, *count, saved);
  if (const auto latency = node.Find("latency")) {
    expectation.latency = ParseLatency(node, *latency, saved);
  }
  if (const auto since = node.Find("since")) {
    expectation.since = ParseSince(*since, filter.subject, steps);
  }
  if (const auto save = node.Find("save")) expectation.save = ParseSave(*save, shape);
  return expectation;
}

}  // namespace arcsim::sim
