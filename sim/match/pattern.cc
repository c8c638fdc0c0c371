#include "sim/match/pattern.h"

#include <algorithm>

#include <re2/re2.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

const Json* FieldOf(const Json* value, std::string_view key) {
  return value != nullptr ? value->Find(key) : nullptr;
}

const Json* FieldOrItemOf(const Json& value, std::string_view key) {
  if (!value.is_array()) return FieldOf(&value, key);
  const std::optional<std::int64_t> index = ParseInt(key);
  return index && *index >= 0 && *index < std::ssize(value) ? &value[*index] : nullptr;
}

Json LowerText(const Json& value) {
  if (value.is_string()) return Lower(AsText(value));
  if (!value.is_array()) return value;
  Json lowered = Json::array();
  for (const Json& item : AsItems(value)) lowered.push_back(LowerText(item));
  return lowered;
}

// Gives each of several patterns an item of its own, by Kuhn's augmenting paths.
class BipartiteMatching {
 public:
  BipartiteMatching(std::vector<std::vector<std::size_t>> choices, std::size_t items)
      : choices_(std::move(choices)), owners_(items, kNobody) {}

  bool IsComplete() {
    for (std::size_t pattern = 0; pattern < choices_.size(); ++pattern) {
      tried_.assign(owners_.size(), false);
      if (!FindItemFor(pattern)) return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t kNobody = -1;

  bool FindItemFor(std::size_t pattern) {
    for (const std::size_t item : choices_[pattern]) {
      if (tried_[item]) continue;
      tried_[item] = true;
      if (owners_[item] != kNobody && !FindItemFor(owners_[item])) continue;
      owners_[item] = pattern;
      return true;
    }
    return false;
  }

  std::vector<std::vector<std::size_t>> choices_;
  std::vector<std::size_t> owners_;
  std::vector<bool> tried_;
};

}  // namespace

struct Pattern::Explanation {
  Strings path;
  std::vector<Mismatch> mismatches;
};

const Json* Follow(const Json& value, const Strings& path) {
  const Json* found = &value;
  for (const std::string& key : path) {
    if (found != nullptr) found = FieldOrItemOf(*found, key);
  }
  return found;
}

const Json* FollowDotted(const Json& value, std::string_view path) {
  if (const Json* whole = FieldOrItemOf(value, path)) return whole;
  for (auto dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    const Json* head = FieldOrItemOf(value, path.substr(0, dot));
    const Json* found = head != nullptr ? FollowDotted(*head, path.substr(dot + 1)) : nullptr;
    if (found != nullptr) return found;
  }
  return nullptr;
}

bool Pattern::Holds(const Json* value, const Saved& saved) const {
  const auto holds = [&](const Pattern& part) { return part.Holds(value, saved); };
  switch (kind_) {
    case Kind::kEvery:
      return std::ranges::all_of(parts_, holds);
    case Kind::kField:
      return parts_[0].Holds(FieldOf(value, AsText(operand_)), saved);
    case Kind::kAnyOf:
      return value != nullptr && std::ranges::any_of(parts_, holds);
    case Kind::kNot:
      return !holds(parts_[0]);
    case Kind::kExists:
      return (value != nullptr) == Flag(operand_);
    case Kind::kItems:
      return value != nullptr && ItemsMatch(AsItems(*value), saved);
    case Kind::kEqual:
      if (value == nullptr) return false;
      return ignores_case_ ? LowerText(*value) == LowerText(operand_) : *value == operand_;
    case Kind::kContains:
      if (value == nullptr || !value->is_string()) return false;
      return ignores_case_ ? Contains(Lower(AsText(*value)), Lower(AsText(operand_)))
                           : Contains(AsText(*value), AsText(operand_));
    case Kind::kRegex:
      return value != nullptr && value->is_string() && RE2::PartialMatch(AsText(*value), *regex_);
    case Kind::kSaved: {
      const auto kept = saved.find(AsText(operand_));
      return value != nullptr && kept != saved.end() && *value == kept->second;
    }
    default:
      return value != nullptr && Compares(*value);
  }
}

bool Pattern::ItemsMatch(const Json::array_t& items, const Saved& saved) const {
  std::vector<std::vector<std::size_t>> choices(parts_.size());
  for (std::size_t part = 0; part < parts_.size(); ++part) {
    for (std::size_t item = 0; item < items.size(); ++item) {
      if (parts_[part].Holds(&items[item], saved)) choices[part].push_back(item);
    }
    if (choices[part].empty()) return false;
  }
  return BipartiteMatching(std::move(choices), items.size()).IsComplete();
}

bool Pattern::Compares(const Json& value) const {
  const std::optional<Duration> duration = ParseDuration(AsText(value));
  if (!value.is_number() && !duration) return false;
  const double number = duration ? ToSeconds(*duration) : value.get<double>();
  const double bound = operand_.get<double>();
  if (number == bound) return kind_ == Kind::kAtMost || kind_ == Kind::kAtLeast;
  return (number < bound) == (kind_ == Kind::kLess || kind_ == Kind::kAtMost);
}

int Pattern::Distance(const Json& value, const Saved& saved) const {
  return CountMismatches(&value, saved, nullptr);
}

std::vector<Mismatch> Pattern::Explain(const Json& value, const Saved& saved) const {
  Explanation explanation;
  CountMismatches(&value, saved, &explanation);
  return std::move(explanation.mismatches);
}

int Pattern::CountMismatches(const Json* value, const Saved& saved,
                             Explanation* explanation) const {
  int count = 0;
  if (kind_ == Kind::kEvery) {
    for (const Pattern& part : parts_) count += part.CountMismatches(value, saved, explanation);
    return count;
  }
  if (kind_ == Kind::kField) {
    if (explanation != nullptr) explanation->path.push_back(AsText(operand_));
    count = parts_[0].CountMismatches(FieldOf(value, AsText(operand_)), saved, explanation);
    if (explanation != nullptr) explanation->path.pop_back();
    return count;
  }
  if (Holds(value, saved)) return 0;
  if (kind_ == Kind::kItems && value != nullptr) {
    count = CountItemMismatches(AsItems(*value), saved, explanation);
  }
  if (count > 0) return count;
  if (explanation != nullptr) explanation->mismatches.push_back({explanation->path, source_});
  return 1;
}

// Compares each map that matches no item with the item that comes nearest to it.
int Pattern::CountItemMismatches(const Json::array_t& items, const Saved& saved,
                                 Explanation* explanation) const {
  int count = 0;
  for (const Pattern& part : parts_) {
    if (items.empty() || !part.source_.is_object()) continue;
    const auto nearest = std::ranges::min_element(
        items, {}, [&](const Json& item) { return part.Distance(item, saved); });
    if (explanation != nullptr)
      explanation->path.push_back(std::to_string(nearest - items.begin()));
    count += part.CountMismatches(&*nearest, saved, explanation);
    if (explanation != nullptr) explanation->path.pop_back();
  }
  return count;
}

std::vector<const Pattern*> Pattern::Conjuncts() const {
  if (kind_ != Kind::kEvery) return {this};
  std::vector<const Pattern*> all;
  for (const Pattern& part : parts_) std::ranges::copy(part.Conjuncts(), std::back_inserter(all));
  return all;
}

bool Pattern::Allows(std::string_view field, const Json& value) const {
  return std::ranges::all_of(Conjuncts(), [&](const Pattern* test) {
    return test->kind_ != Kind::kField || AsText(test->operand_) != field || test->UsesSaved() ||
           test->parts_[0].Matches(value);
  });
}

StringMap Pattern::RequiredTexts(const Saved& saved) const {
  StringMap texts;
  for (const Pattern* field : Conjuncts()) {
    if (field->kind_ != Kind::kField) continue;
    for (const Pattern* test : field->parts_[0].Conjuncts()) {
      const Json* wanted =
          test->kind_ == Kind::kEqual && !test->ignores_case_ ? &test->operand_ : nullptr;
      const auto kept =
          test->kind_ == Kind::kSaved ? saved.find(AsText(test->operand_)) : saved.end();
      if (kept != saved.end()) wanted = &kept->second;
      if (wanted != nullptr && wanted->is_string())
        texts[AsText(field->operand_)] = AsText(*wanted);
    }
  }
  return texts;
}

bool Pattern::UsesSaved() const {
  return kind_ == Kind::kSaved || std::ranges::any_of(parts_, &Pattern::UsesSaved);
}

bool Pattern::MatchesEverything() const {
  return (kind_ == Kind::kEvery || kind_ == Kind::kField) &&
         std::ranges::all_of(parts_, &Pattern::MatchesEverything);
}

std::vector<double> Pattern::Numbers() const {
  std::vector<double> numbers;
  if (operand_.is_number()) numbers.push_back(operand_.get<double>());
  for (const Pattern& part : parts_) std::ranges::copy(part.Numbers(), std::back_inserter(numbers));
  return numbers;
}

}  // namespace arcsim::sim
