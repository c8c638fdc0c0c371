#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/base/text_index.h"
#include "core/runtime/trace.h"
#include "sim/match/filter.h"
#include "sim/match/match_counter.h"

namespace arcsim::sim {

// Keeps requests, calls or logs for the checks whose steps are still to come. Each check then looks
// up its own, where it would otherwise have to be shown every one as it happens. So that a long run
// does not keep them all, a log that is full is counted by every check, and emptied.
class HistoryLog {
 public:
  // It is full with this many records for each check that it has had.
  static constexpr std::size_t kRecordsPerCheck = 512;

  // The references outlive it. Times in records are since `began`.
  HistoryLog(Trace& trace, Subject subject, const Saved& saved, const Time& began);
  HistoryLog(const HistoryLog&) = delete;
  HistoryLog& operator=(const HistoryLog&) = delete;

  // The counter's history begins now. It must be closed or outlive the last event.
  void Open(MatchCounter& counter, bool uses_saved);
  // Gives it the records that it selects. From now on, its owner shows it what happens.
  void Count(MatchCounter& counter);
  // Gives it the records that nearly match, which only a failure needs.
  void AddMisses(MatchCounter& counter);
  void Close(MatchCounter& counter);

 private:
  // Places count the records that were ever kept, from 0.
  using Places = std::vector<std::int64_t>;

  struct Reader {
    bool uses_saved = false;
    // It has been given the selected records before the first place, and the misses before the
    // second.
    std::int64_t counted = 0;
    std::int64_t missed = 0;
    bool waits = true;
  };
  // Each of these is brought up to date when it is used.
  struct FieldIndex {
    TextIndex<Places> places;
    std::int64_t end = 0;
  };
  struct Matches {
    Places places;
    std::int64_t end = 0;
  };

  std::int64_t end() const { return first_ + std::ssize(records_); }
  const SharedJson& RecordAt(std::int64_t place) const { return records_[place - first_]; }
  void Observe(Time now, const event::Any& happened);
  void AddSelected(MatchCounter& counter, Reader& reader);
  void AddMisses(MatchCounter& counter, Reader& reader);
  void Extend(const Pattern& pattern, Matches& matches);
  const Places& PlacesWith(const std::string& field, const std::string& text);

  Trace& trace_;
  Filter every_record_;
  const Saved& saved_;
  const Time& began_;
  // What is done for one has no effect on another, so their order does not matter.
  std::map<MatchCounter*, Reader> readers_;
  std::size_t opened_ = 0;
  std::size_t waiting_ = 0;
  // These cannot count a record until their values have been saved.
  std::size_t waiting_for_saved_ = 0;
  std::int64_t first_ = 0;
  std::vector<SharedJson> records_;
  std::map<std::string, FieldIndex> by_field_;
  // By the text of the pattern, since many checks often have the same.
  std::map<std::string, Matches> by_pattern_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
