#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/finding.h"
#include "sim/findings/snapshot.h"

namespace arcsim::sim {

// A finding as a checker gives it, before duplicates are merged and its age is known.
struct RawFinding {
  std::string object;
  reports::Symptom symptom;
  // If it is set, the time since then becomes the symptom's evidence `seconds`.
  std::optional<Time> since;
  Explanation why;
  // Findings with the same explanation are merged only if they are also in the same group.
  Strings group;
  // The object's own name, which is ignored when explanations are compared. So ten runners that
  // each have "Pod <name> is Pending" among their causes make one finding.
  std::string name;
  std::int64_t count = 1;
};

// Collects the findings of one kind, and merges duplicates into the first by adding their counts.
class FindingList {
 public:
  explicit FindingList(std::string_view id) : id_(id) {}

  void Add(RawFinding finding);
  void AppendTo(std::vector<reports::Finding>& findings, Time now) const;

 private:
  std::string_view id_;
  std::vector<RawFinding> findings_;
  std::map<Strings, std::size_t> index_by_key_;
};

// Looks for one kind of finding. finding_table.cc lists them all.
class Checker {
 public:
  virtual ~Checker() = default;

  // The snapshot already includes the event.
  virtual void Observe(Time /*now*/, const event::Any& /*happened*/, const Snapshot& /*snapshot*/) {
  }
  // Each snapshot is at least as late as the one before.
  virtual void Report(const Snapshot& snapshot, FindingList& findings) = 0;
};

}  // namespace arcsim::sim
