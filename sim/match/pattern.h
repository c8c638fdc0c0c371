#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "sim/input/node.h"
#include "sim/match/shape.h"

namespace re2 {
class RE2;
}

namespace arcsim::sim {

// The values that `save` has kept, by name.
using Saved = std::map<std::string, Json, std::less<>>;

// One way in which a value fails a pattern.
struct Mismatch {
  Strings path;  // Keys, and the indexes of items.
  Json wanted;   // As the user wrote it.
};

// A test of a JSON value. The default one matches anything.
class Pattern {
 public:
  // Throws InputError for a pattern that is malformed, or that asks what `shape` rules out.
  // `saved` holds the names that $saved may use.
  static Pattern Parse(const Node& node, const Shape& shape, const Strings& saved = {});

  bool Matches(const Json& value, const Saved& saved = {}) const { return Holds(&value, saved); }
  // How many parts of the pattern fail; 0 is a match.
  int Distance(const Json& value, const Saved& saved) const;
  std::vector<Mismatch> Explain(const Json& value, const Saved& saved) const;

  const Json& source() const { return source_; }
  bool UsesSaved() const;
  // Whether it has no test in it at all, as {} and {spec: {}} have not.
  bool MatchesEverything() const;
  // The numbers that it compares with.
  std::vector<double> Numbers() const;

  // Whether a record whose field has this value could match, whatever is saved.
  bool Allows(std::string_view field, const Json& value) const;
  // Fields of a record, each with the one text that it must have to match.
  StringMap RequiredTexts(const Saved& saved) const;

 private:
  friend class PatternParser;
  enum class Kind {
    kEvery,  // Of `parts`.
    kField,  // `parts[0]`, on the field that `operand` names.
    kItems,
    kAnyOf,
    kNot,
    kEqual,
    kExists,
    kContains,
    kRegex,
    kSaved,
    kLess,
    kAtMost,
    kMore,
    kAtLeast,
  };
  struct Explanation;

  // A null `value` is an absent one.
  bool Holds(const Json* value, const Saved& saved) const;
  // The tests that must all hold for this one to.
  std::vector<const Pattern*> Conjuncts() const;
  bool ItemsMatch(const Json::array_t& items, const Saved& saved) const;
  bool Compares(const Json& value) const;
  int CountMismatches(const Json* value, const Saved& saved, Explanation* explanation) const;
  int CountItemMismatches(const Json::array_t& items, const Saved& saved,
                          Explanation* explanation) const;

  Kind kind_ = Kind::kEvery;
  Json source_ = Json::object();
  Json operand_;
  bool ignores_case_ = false;
  std::vector<Pattern> parts_;
  std::shared_ptr<const re2::RE2> regex_;
};

// The value at `path` in `value`, or null if there is none.
const Json* Follow(const Json& value, const Strings& path);
// The same for a dotted path, in which a key may itself have dots.
const Json* FollowDotted(const Json& value, std::string_view path);

}  // namespace arcsim::sim
