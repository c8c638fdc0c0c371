#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/match/pattern.h"

namespace arcsim::sim {

// In the path of a Term, this stands for any item of a list.
inline constexpr std::string_view kAnyItem = "[]";

// One test of one field in a pattern. `{spec: {replicas: {$gt: 3}}}` has a single term.
struct Term {
  // Whether it compares the field with text, whole or in part.
  bool TestsText() const;
  // Whether such a term accepts one of `texts`.
  bool AcceptsAny(const Strings& texts, bool ignore_case) const;

  Strings path;
  // Such as "$gt". It is empty for a test of equality.
  std::string operation;
  Json operand;
  // Whether the pattern wants the test to fail, as under `$not` and with `$exists: false`.
  bool negated = false;
};

// The terms in the order of their keys, with one for each choice of an `$in`.
std::vector<Term> TermsOf(const Pattern& pattern);

}  // namespace arcsim::sim
