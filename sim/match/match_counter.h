#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/match/filter.h"

namespace arcsim::sim {

// Counts the records that a filter selects, and those of them that fail `all`, one change at a
// time. Of requests, calls and logs it keeps only the few examples that a failure would show.
class MatchCounter {
 public:
  static constexpr std::size_t kExamples = 3;

  // The arguments outlive the counter.
  MatchCounter(const Filter& filter, const Pattern& all, const Saved& saved)
      : filter_(filter), all_(all), saved_(saved) {}

  // Counts a new, changed or removed record, and returns whether it is selected.
  bool Update(Record record);
  void Clear();

  // These two are for history from before the first Update. They take the selected records in
  // order, and the others in any order but with their places in the history.
  void AddSelected(const SharedJson& record);
  void AddIfMiss(std::int64_t place, const SharedJson& record);
  // Whether no record from before this place could be among the nearest.
  bool HasNearestAfter(std::int64_t place) const;

  const Pattern& pattern() const { return filter_.pattern; }

  std::int64_t selected() const {
    return selected_numbers_ + std::ssize(selected_keys_) + std::ssize(selected_history_) +
           dropped_selected_;
  }
  std::int64_t failing() const { return std::ssize(failing_) + dropped_failing_; }

  // The first few of each. `present` holds the current records, in order.
  std::vector<SharedJson> Selected(const std::vector<Record>& present) const;
  std::vector<SharedJson> Failing() const;
  // The few records that come nearest to being selected, among `present` and the history so far.
  std::vector<SharedJson> Nearest(const std::vector<Record>& present) const;

 private:
  using Records = std::map<RecordId, SharedJson>;
  // By distance, and the latest first.
  using Misses = std::map<std::pair<int, std::int64_t>, SharedJson>;

  bool AddHistoryRecord(const SharedJson& record);
  void AddMiss(int distance, std::int64_t place, const SharedJson& record);
  static std::vector<SharedJson> FirstOf(const auto& records);

  const Filter& filter_;
  const Pattern& all_;
  const Saved& saved_;
  // Only the ids are kept, since the JSON would take a kilobyte for each job that ever ran.
  std::vector<bool> is_selected_by_number_;
  std::int64_t selected_numbers_ = 0;
  std::set<kube::Key> selected_keys_;
  Records selected_history_;
  Records failing_;
  std::int64_t dropped_selected_ = 0;
  std::int64_t dropped_failing_ = 0;
  // The place of the last record given to Update. It starts beyond those of any earlier history.
  std::int64_t last_place_ = std::int64_t{1} << 62;
  Misses misses_;
};

}  // namespace arcsim::sim
