#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "sim/match/filter.h"

namespace arcsim::sim {

// Which records a filter selects, and which of those fail `all`, kept up to date change by change.
// Of a history it keeps only the counts and the few records that a failure would show.
class Tally {
 public:
  static constexpr std::size_t kExamples = 3;

  // The arguments outlive the tally.
  Tally(const Filter& filter, const Pattern& all, const Saved& saved)
      : filter_(filter), all_(all), saved_(saved) {}

  // Takes in a new, changed or removed record, and returns whether it is selected.
  bool Take(Record record);
  void Clear();

  std::int64_t selected() const {
    return std::ssize(selected_) + std::ssize(selected_past_) + unkept_selected_;
  }
  std::int64_t failing() const { return std::ssize(failing_) + unkept_failing_; }

  // The first few of each. `present` is as it was last taken in, and in order.
  std::vector<SharedJson> Selected(const std::vector<Record>& present) const;
  std::vector<SharedJson> Failing() const;
  // The few records that come nearest to being selected, among `present` and the history taken in.
  std::vector<SharedJson> Nearest(const std::vector<Record>& present) const;

 private:
  using Records = std::map<RecordId, SharedJson>;
  // By distance, and the latest first.
  using Misses = std::map<std::pair<int, std::int64_t>, SharedJson>;

  bool TakePast(const SharedJson& record);
  static std::vector<SharedJson> FirstOf(const auto& records);

  const Filter& filter_;
  const Pattern& all_;
  const Saved& saved_;
  // Their JSON would be a kilobyte for each job that ever ran.
  std::set<RecordId> selected_;
  Records selected_past_;
  Records failing_;
  std::int64_t unkept_selected_ = 0;
  std::int64_t unkept_failing_ = 0;
  std::int64_t taken_ = 0;
  Misses misses_;
};

}  // namespace arcsim::sim
