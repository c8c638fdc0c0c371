#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reports/results.h"
#include "sim/findings/inquiry.h"

namespace arcsim::sim {

// A finding as a checker gives it, before repeats are folded and its age is known.
struct Draft {
  std::string id;
  std::string object;
  std::string summary;
  // If it is set, the summary goes on with "for" and the time since then.
  std::optional<Time> since;
  Explanation why;
  // Drafts are repeats if their id, `likeness` and explanation are the same but for their `name`.
  std::string likeness;
  std::string name;
  std::int64_t count = 1;
};

// Gathers findings, and folds repeats into the first.
class FindingList {
 public:
  void Add(Draft draft);
  std::vector<reports::Finding> At(Time now) const;

 private:
  std::vector<std::pair<Draft, std::string>> drafts_;  // Each with its explanation as text.
  std::map<std::string, std::size_t> places_;
};

// Looks for one kind of trouble.
class Checker {
 public:
  virtual ~Checker() = default;

  // What the inquiry knows already includes the event.
  virtual void Observe(Time /*now*/, const event::Any& /*happened*/, const Inquiry& /*known*/) {}
  // Each inquiry is at least as late as the last.
  virtual void Report(const Inquiry& inquiry, FindingList& findings) = 0;
};

std::unique_ptr<Checker> MakeStuckFinalizerChecker();
std::unique_ptr<Checker> MakeForbiddenChecker();
std::unique_ptr<Checker> MakePrunedFieldChecker();
std::unique_ptr<Checker> MakeDroppedAnnotationChecker();
std::unique_ptr<Checker> MakeJobWaitingChecker();
std::unique_ptr<Checker> MakeDeadSlotChecker();
std::unique_ptr<Checker> MakeRestartLoopChecker();
std::unique_ptr<Checker> MakePanicChecker();
std::unique_ptr<Checker> MakeLeakedRegistrationChecker();
std::unique_ptr<Checker> MakeKilledJobChecker();

}  // namespace arcsim::sim
