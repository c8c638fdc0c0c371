#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/history/state.h"
#include "sim/match/pattern.h"

namespace arcsim::sim {

// What an expectation can be about. In the order of SubjectNames().
enum class Subject {
  kObjects,
  kJobs,
  kRunners,
  kScaleSets,
  kRequests,
  kCalls,
  kLogs,
  kMetrics,
  kFindings,
};

const Strings& SubjectNames();
const std::string& Name(Subject subject);
// Whether its records are past events (requests, calls and logs), which never change or go away.
bool IsHistory(Subject subject);
// `kind` is for objects.
Shape ShapeOf(Subject subject, const std::string& kind = "");

// Selects among the records of one subject.
struct Filter {
  // Reads an entry such as `jobs: {state: running}`. Throws InputError.
  static Filter Parse(const Node& entry, const Strings& saved);
  // Reads an `objects` filter whose kind is not written.
  static Filter ParseObjects(const Node& node, const std::string& kind, const Strings& saved);

  Subject subject = Subject::kObjects;
  std::string kind;
  Pattern pattern;
  Location location;
};

// Names a record among those of its subject and kind, and orders them.
struct RecordId {
  std::int64_t number = 0;
  kube::Key key;

  auto operator<=>(const RecordId&) const = default;
};

struct Record {
  RecordId id;
  SharedJson json;  // Null in a change that removes the record.
};

// All of the subject's present records, if State holds that subject; the pattern is not applied.
std::vector<Record> PresentRecords(const Filter& filter, const State& state);
// Those that the pattern matches.
std::vector<Record> Select(const Filter& filter, const State& state, const Saved& saved);

// The record of the filter's subject that an event adds, changes or removes, if there is one.
std::optional<Record> ChangedRecord(const Filter& filter, Duration elapsed,
                                    const event::Any& happened);

}  // namespace arcsim::sim
