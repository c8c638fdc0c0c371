#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::kube {

// Selects objects by their labels. The default one selects everything.
class LabelSelector {
 public:
  enum class Operator { kEquals, kNotEquals, kIn, kNotIn, kExists, kMissing, kGreater, kLess };
  struct Requirement {
    std::string key;
    Operator op = Operator::kExists;
    Strings values;  // Sorted.

    bool operator==(const Requirement&) const = default;
  };

  // From text such as "app=web,tier in (a,b),!canary". Fails with the API server's 400.
  static Result<LabelSelector> Parse(std::string_view text);
  // From {matchLabels, matchExpressions}. Null selects nothing, and {} everything.
  static Result<LabelSelector> FromObject(const Json& selector);
  // Selects what has all of these labels, as a Service's selector or a nodeSelector does.
  static LabelSelector FromLabels(const Json& labels);

  // `labels` is an object's metadata.labels, which may be null.
  bool Matches(const Json& labels) const;
  // Whether it selects everything.
  bool empty() const { return requirements_.empty() && !selects_nothing_; }
  // Sorted by key.
  const std::vector<Requirement>& requirements() const { return requirements_; }
  // The form that Parse reads.
  std::string ToString() const;

 private:
  static LabelSelector Of(std::vector<Requirement> requirements);

  std::vector<Requirement> requirements_;
  bool selects_nothing_ = false;
};

// Whether a {matchLabels, matchExpressions} selects these labels. A malformed one selects nothing.
bool SelectorMatches(const Json& selector, const Json& labels);

// Selects objects by the values of their fields. The default one selects everything.
class FieldSelector {
 public:
  struct Term {
    std::string field;
    std::string value;
    bool equal = true;
  };

  // From text such as "metadata.name=a,status.phase!=Running". Fails with the API server's 400.
  // Which fields a kind can be selected by is for the caller to check, in terms().
  static Result<FieldSelector> Parse(std::string_view text);

  // Takes each field as a dotted path into `object`. A missing field is "".
  bool Matches(const Json& object) const;
  bool empty() const { return terms_.empty(); }
  const std::vector<Term>& terms() const { return terms_; }

 private:
  std::vector<Term> terms_;
};

// The scalar at a dotted path, as the text that a field selector compares; "" if there is none.
std::string FieldText(const Json& object, std::string_view dotted_path);

}  // namespace arcsim::kube
