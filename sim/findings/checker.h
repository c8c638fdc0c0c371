#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "reports/results.h"
#include "sim/findings/inquiry.h"

namespace arcsim::sim {

// Gathers findings, and folds those that differ only in which object they are about.
class FindingList {
 public:
  // `name` is the part of the explanation that may differ between repeats, if any is.
  void Add(std::string id, std::string object, const std::string& summary, const Explanation& why,
           const std::string& name = "", std::int64_t count = 1);

  std::vector<reports::Finding> Take() { return std::move(findings_); }

 private:
  std::vector<reports::Finding> findings_;
  std::map<std::string, std::size_t> places_;
};

// Looks for one kind of trouble.
class Checker {
 public:
  virtual ~Checker() = default;

  // `state` already includes the event.
  virtual void Observe(Time /*now*/, const event::Any& /*happened*/, const State& /*state*/) {}
  virtual void Report(const Inquiry& inquiry, FindingList& findings) const = 0;
};

std::unique_ptr<Checker> MakeStuckFinalizerChecker();
std::unique_ptr<Checker> MakeForbiddenChecker();
std::unique_ptr<Checker> MakePrunedFieldChecker();
std::unique_ptr<Checker> MakeDroppedAnnotationChecker();
std::unique_ptr<Checker> MakeJobWaitingChecker();
std::unique_ptr<Checker> MakeDeadSlotChecker();
std::unique_ptr<Checker> MakeRestartLoopChecker(const Thresholds& thresholds);
std::unique_ptr<Checker> MakePanicChecker();
std::unique_ptr<Checker> MakeLeakedRegistrationChecker();
std::unique_ptr<Checker> MakeKilledJobChecker();

// A length of time in whole seconds.
std::string Roughly(Duration duration);

}  // namespace arcsim::sim
