#include "sim/match/terms.h"

#include <algorithm>

#include <re2/re2.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// `place` has the path and the sense of `source` within the whole pattern.
void CollectTerms(const Json& source, const Term& place, std::vector<Term>& terms) {
  if (!source.is_structured()) terms.push_back({place.path, "", source, place.negated});
  for (const Json& item : AsItems(source)) {
    Term inner = place;
    inner.path.emplace_back(kAnyItem);
    CollectTerms(item, inner, terms);
  }
  for (const auto& [name, value] : AsEntries(source)) {
    const std::string key(name);
    Term inner = place;
    if (key == "$in") {
      for (const Json& choice : AsItems(value)) CollectTerms(choice, place, terms);
    } else if (key == "$not" || key == "$exactly") {
      inner.negated = place.negated != (key == "$not");
      CollectTerms(value, inner, terms);
    } else if (key.starts_with('$')) {
      const bool wants_absent = key == "$exists" && !Flag(value);
      terms.push_back({place.path, key, value, place.negated != wants_absent});
    } else {
      inner.path.push_back(key);
      CollectTerms(value, inner, terms);
    }
  }
}

}  // namespace

bool Term::TestsText() const {
  return operand.is_string() && IsOneOf(operation, {"", "$contains", "$regex"});
}

bool Term::AcceptsAny(const Strings& texts, bool ignore_case) const {
  const std::string& wanted = AsText(operand);
  const RE2 regex(
      (ignore_case ? "(?i)" : "") + (operation == "$regex" ? wanted : RE2::QuoteMeta(wanted)),
      RE2::Quiet);
  return std::ranges::any_of(texts, [&](const std::string& text) {
    return operation.empty() ? RE2::FullMatch(text, regex) : RE2::PartialMatch(text, regex);
  });
}

std::vector<Term> TermsOf(const Pattern& pattern) {
  std::vector<Term> terms;
  CollectTerms(pattern.source(), {}, terms);
  return terms;
}

}  // namespace arcsim::sim
