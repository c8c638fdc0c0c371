#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "reports/finding_codes.h"

// A finding is data: codes, objects and evidence. Code that groups or compares findings uses those,
// and the sentences are made only here, when a finding is shown.
namespace arcsim::reports {

// A row of one of the tables in finding_codes.h. A code that is not in the table does not compile.
template <const auto& kTable>
class Code {
 public:
  consteval Code(const char* code)
      : row_(&kTable.at(std::ranges::find(kTable, std::string_view(code), &Wording::code) -
                        kTable.begin())) {}

  const Wording& wording() const { return *row_; }
  std::string_view name() const { return row_->code; }
  bool operator==(const Code&) const = default;

  // For a code that was read from a file.
  static std::optional<Code> Named(std::string_view code) {
    const auto row = std::ranges::find(kTable, code, &Wording::code);
    return row != kTable.end() ? std::optional(Code(*row)) : std::nullopt;
  }

  static Strings AllNames() {
    Strings names;
    for (const Wording& row : kTable) names.emplace_back(row.code);
    return names;
  }

 private:
  explicit Code(const Wording& row) : row_(&row) {}

  const Wording* row_;
};

using SymptomCode = Code<kSymptoms>;
using CauseCode = Code<kCauses>;
using RemedyCode = Code<kRemedies>;

// In all three of these, `evidence` has a member for each {name} in the code's wording, and no
// other.

struct Symptom {
  SymptomCode code;
  Json evidence = Json::object();

  bool operator==(const Symptom&) const = default;
};

struct Cause {
  CauseCode code;
  // Such as "Pod namespace/name".
  std::string object;
  Json evidence = Json::object();

  // Whether its sentence names the object. If not, the sentence says "it" or "the controller".
  bool NamesObject() const;
  // Whether it only says that a dump lacks what would show the cause.
  bool IsUnknown() const;
};

struct Remedy {
  RemedyCode code;
  Json evidence = Json::object();

  bool operator==(const Remedy&) const = default;
};

// One of arcsim's own diagnoses.
struct Finding {
  std::string id;
  std::string object;
  Symptom symptom;
  // Each is brought about by the next, so the last is the root cause. There is at least one.
  std::vector<Cause> causes;
  // The steps to take, in order. There is at least one.
  std::vector<Remedy> remedy;
  std::int64_t count = 1;
  // The crash, eviction or fault that set the causes off, if there was one. It is a chain too, but
  // of things that are over, so the remedy is not for them.
  std::vector<Cause> origin;

  // "id: object", and the count if it is more than one.
  std::string Heading() const;
  // "Symptom: cause, because cause. It began when cause. Remedy: step; then step."
  std::string Message() const;
  // As the JSON report has it.
  Json ToJson() const;
  // As a scenario's `findings` filter sees it, with `causes` and `remedy` as lists of codes. The
  // origin is among the causes.
  Json ToRecord() const;
};

// A remedy as a piece of another's evidence.
Json AsEvidence(const Remedy& remedy);

}  // namespace arcsim::reports
