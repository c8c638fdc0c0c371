#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>

#include "core/runtime/events.h"
#include "reports/timeline.h"

namespace arcsim::sim {

struct HistoryLimits {
  // Of one object's writes, this many of the first are kept, and at least as many of the last.
  std::size_t writes = 100;
  // Past this much text, the objects that were removed first keep only their first and last write.
  std::size_t bytes = std::size_t{24} << 20;
};

// Writes each object's history into a timeline, as redacted differences.
class ObjectRecorder {
 public:
  // `timeline` outlives it.
  ObjectRecorder(reports::Timeline& timeline, HistoryLimits limits)
      : timeline_(timeline), limits_(limits) {}

  void Note(Time now, const event::ObjectChanged& change);
  // Adds the last form of the objects that are still there.
  void Finish();

 private:
  struct Live {
    std::size_t index = 0;
    SharedJson latest;
  };

  // Drops the writes from `from` up to `to`. The write at `to` must exist, and records how many.
  void LeaveOut(reports::ObjectHistory& history, std::size_t from, std::size_t to);
  void KeepWithinBytes();

  reports::Timeline& timeline_;
  HistoryLimits limits_;
  std::map<std::string, Live> live_by_uid_;
  // Those that are not abridged yet, oldest first.
  std::deque<std::size_t> removed_;
  std::size_t bytes_ = 0;
};

}  // namespace arcsim::sim
